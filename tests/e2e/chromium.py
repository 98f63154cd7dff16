"""Starting Chromium, without the parts of its own window that it would build again for each person in a test."""

import re

from tests.e2e.screens import LAN_NAME

# Each is a process that no page needs. Together they were a third of what it costs to open the table.
UNNEEDED = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]


async def launch(playwright, program):
    disabled = [*await _disabled_by_playwright(playwright, program), *UNNEEDED]
    flags = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", f"--disable-features={','.join(disabled)}"]
    return await playwright.chromium.launch(executable_path=program, args=flags)


async def _disabled_by_playwright(playwright, program):
    """A second `--disable-features` would take the place of Playwright's own, so ours repeats it."""
    async with await playwright.chromium.launch(executable_path=program) as browser:
        session = await browser.new_browser_cdp_session()
        command = (await session.send("SystemInfo.getInfo"))["commandLine"]
    return re.findall(r"--disable-features=(\S+)", command)
