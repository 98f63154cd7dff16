"""`tiltyard serve`."""

import asyncio
import contextlib
import signal
import sys
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer
from attrs import evolve

from tiltyard_protocol.values import Object

from ..campaign.served import fight_for
from ..failures import Failure
from ..gc_tuning import collect_when_quiet, keep_pauses_short
from ..limits import read_limits
from ..logs import configure_logs
from ..net.serving import Site, is_loopback, serving
from ..rooms.registry import Registry
from ..scenarios import FIRST_SCENARIOS, Scenario, bundled_scenario, find_scenario
from ..store.store import open_store
from .options import PORT, Data, LimitSettings, StoreUrl, place_of, run
from .terminal import print_links, say

_MOST_SHOWN = 5


class Level(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def site_at(place: Path | str) -> Site:
    client = files("tiltyard_client")
    return Site(place, client / "built", client / "built" / "foundry")


def serve(
    scenario: Annotated[
        str | None, typer.Argument(metavar="SCENARIO", help="A file or bundled scenario; if unchanged, it resumes.")
    ] = None,
    host: Annotated[
        str, typer.Option(envvar="TILTYARD_HOST", metavar="ADDRESS", help="0.0.0.0 lets in other computers.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="TILTYARD_PORT", metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = PORT,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="TILTYARD_PUBLIC_URL", metavar="URL", help="The address of a proxy or tunnel, for the links."
        ),
    ] = None,
    rate_limit: Annotated[
        float | None,
        typer.Option(
            envvar="TILTYARD_RATE_LIMIT",
            metavar="N",
            min=0,
            help="Requests a second on one connection (30); 0 is no limit.",
        ),
    ] = None,
    no_links: Annotated[
        bool, typer.Option("--no-links", envvar="TILTYARD_NO_LINKS", help="Print no links or keys, as for a service.")
    ] = False,
    log_json: Annotated[
        bool, typer.Option("--log-json", envvar="TILTYARD_LOG_JSON", help="Log in JSON lines.")
    ] = False,
    log_level: Annotated[
        Level,
        typer.Option(
            envvar="TILTYARD_LOG_LEVEL",
            metavar="LEVEL",
            case_sensitive=False,
            help="error, warning, info, or debug, which logs each request.",
        ),
    ] = Level.INFO,
    limit: LimitSettings = None,
    data: Data = None,
    store: StoreUrl = None,
) -> None:
    """Serve every stored encounter, and print the links to it."""
    configure_logs(log_json, log_level)
    limits = read_limits(limit or [])
    limits = limits if rate_limit is None else evolve(limits, rate=rate_limit)
    site = evolve(site_at(place_of(data, store)), host=host, port=port, public_url=_checked(public_url), limits=limits)
    with contextlib.suppress(KeyboardInterrupt):  # how Ctrl+C arrives on Windows
        run(_serve(site, find_scenario(scenario, limits) if scenario else None, no_links))


def _checked(url: str | None) -> str | None:
    if url is None:
        return None
    url = url.strip().rstrip("/")
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.path or parts.query or parts.fragment):
            return url
    raise Failure(f"--public-url must be like https://tiltyard.example.org, with no path; not {url!r}.")


async def _serve(site: Site, scenario: Scenario | None, no_links: bool) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        import resource

        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        with contextlib.suppress(ValueError, OSError):  # each connection is a file, and the usual limit is 1,024
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536) if hard > 0 else 10_240), hard))
    first = await _first_encounter(site, scenario)
    async with serving(site) as registry:
        await _announce(site, registry, first, no_links)
        keep_pauses_short()
        collecting = asyncio.create_task(collect_when_quiet())
        await stop.wait()
        collecting.cancel()


async def _first_encounter(site: Site, scenario: Scenario | None) -> str | None:
    """Make the encounter that was asked for, before the server says that it is ready."""
    async with open_store(site.place) as store:
        if scenario:
            served = await fight_for(store, scenario, site.limits)
            for note in served.notes:
                say(note, "yellow")
            return served.id
        served_before = await store.address() is not None
        if not (served_before or await store.listing(1)):
            for name in reversed(FIRST_SCENARIOS):  # lists have the newest first
                await fight_for(store, bundled_scenario(name), site.limits)
        return None


async def _announce(site: Site, registry: Registry, first: str | None, no_links: bool) -> None:
    base = registry.base
    store = registry.store
    say(f"Tiltyard is serving at {base}. Ctrl+C stops it, and loses nothing.", "bold")
    if no_links:
        return
    listing = sorted(await store.listing(), key=lambda about: about["encounter"] != first)
    listing = [about for about in listing if about["encounter"] == first or not _is_a_sample(about)]
    for about in reversed(listing[:_MOST_SHOWN]):
        if seats := await store.seats(str(about["encounter"])):
            say()
            say(f"{about['name']} ({about['ruleset']}, {about['phase']})", "bold")
            print_links(base, seats)
    if len(listing) > _MOST_SHOWN:
        say(f"And {len(listing) - _MOST_SHOWN} older ones: see the home page, or tiltyard links ID")
    say()
    say(f"Foundry VTT manifest URL:  {base}/foundry/module.json")
    if is_loopback(site.host) and not site.public_url:
        say()
        say("These links work only on this computer. To let in friends on your network,", "yellow")
        say("press Ctrl+C and run the same command with --host 0.0.0.0 at its end.", "yellow")
    say()
    say("Start here, in a browser. It has fights to try alone, and the links to every fight.", "bold green")
    say(f"Home page, for you alone:  {base}/#{await store.host_key()}", "bold green")


def _is_a_sample(about: Object) -> bool:
    """One that the first `serve` made, and that no one has begun. Its links would only crowd out the home page's."""
    return about["encounter"] in FIRST_SCENARIOS and about["phase"] == "setup"
