"""The Python names, commands and flags that each release's manual showed. Never regenerate the pinned files."""

import json
from operator import attrgetter

import pytest
import typer

from tests.promises.signatures import shapes
from tests.promises.test_promises import HERE
from tiltyard_rules import core
from tiltyard_server import cli


def pinned(name):
    return json.loads((HERE / name).read_text("utf-8"))


SURFACES = {
    "1.0": pinned("surface-1.json") | {"python": pinned("signatures-1.json")},
    "1.1": pinned("surface-1.1.json"),
    "2.0": pinned("surface-2.0.json"),
}
CORE = """
    Book Book.typed Combatant Encounter Figure Figure.of Figure.plus Figure.affected Intent Pace Plan Roll Turn Check
    Total Illegal SLACK meters Maneuver Ruleset read_almanac anyone_else bound check_reach reveal wound
"""


def assert_still_fits(now, then, place):
    """A call, a subclass or an unpacking that was written for `then` works with `now`."""
    if "call" in then:
        by_place = [one for one in then["call"] if "POSITIONAL" in one[1]]
        assert [name for name, *_ in now["call"][: len(by_place)]] == [name for name, *_ in by_place], place
        added = {name: rest for name, *rest in now["call"]}
        for name, kind, default in then["call"]:
            assert added.pop(name) in ([kind, default], [kind, default or "None"]), f"{place}({name})"
        assert all(default or kind.startswith("VAR") for kind, default in added.values()), place
    assert now.get("tuple") == then.get("tuple"), place
    assert set(now.get("abstract", ())) <= set(then.get("abstract", ())), place
    for name, member in then.get("members", {}).items():
        assert_still_fits(now["members"][name], member, f"{place}.{name}")


@pytest.mark.parametrize("release", SURFACES)
@pytest.mark.parametrize("module", ["tiltyard_client", "tiltyard_protocol", "tiltyard_rules.testing"])
def test_the_client_and_the_test_driver_keep_their_signatures(release, module):
    now = shapes(module)
    for name, then in SURFACES[release]["python"][module].items():
        assert_still_fits(now[name], then, name)


def test_what_the_manual_showed_of_the_core_keeps_its_name():
    for name in [*CORE.split(), *SURFACES["2.0"]["core"]]:
        assert name.partition(".")[0] in core.__all__
        assert attrgetter(name)(core)


@pytest.mark.parametrize("release", SURFACES)
def test_commands_and_flags_are_still_there(release):
    for name, flags in SURFACES[release]["commands"].items():
        command = typer.main.get_command(cli.app)
        for word in name.split():
            command = command.commands[word]
        assert set(flags) <= {flag for parameter in command.params for flag in parameter.opts}
