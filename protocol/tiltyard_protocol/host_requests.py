"""What the host's key may ask."""

from collections.abc import Mapping
from typing import TypeAlias

from attrs import frozen

from .requests import Upload
from .values import SQUARE, Object


@frozen
class HostList:
    pass


@frozen
class HostCards:
    pass


@frozen
class HostCreate:
    encounter: str | None = None
    scenario: Object | None = None
    bundled: str | None = None
    text: str | None = None
    filename: str = "encounter.toml"
    upload: bool = False
    ruleset: str | None = None  # these two are for a map
    square: float = SQUARE
    alone: str | None = None  # a combatant to play, with everyone else on autopilot


@frozen
class HostTournament:
    party: str | None = None  # the encounter that it is brought from
    rested: bool = False
    ruleset: str | None = None  # where there is no party
    players: tuple[str, ...] = ()  # who each get a rider from the library
    name: str = "The tournament"
    entrants: int = 8  # with the rivals, unless there are more without them
    rivals: tuple[str, ...] = ()  # the library's sheets that they are made from, in turn
    lots: bool = False
    passes: int = 3
    rest: bool = False


@frozen
class HostRoles:
    bundled: str


@frozen
class HostLinks:
    encounter: str


@frozen
class HostRenew:
    encounter: str
    seat: str


@frozen
class HostDelete:
    encounter: str


@frozen
class HostDescribe:
    ruleset: str


@frozen
class HostActor:
    actor: Object


@frozen
class HostScenario:
    encounter: str
    now: bool = False
    download: bool = False  # the file is then fetched by `download` requests


@frozen
class HostCopy:
    encounter: str
    now: bool = False
    name: str | None = None


@frozen
class HostRename:
    encounter: str
    name: str


@frozen
class HostBring:
    encounter: str
    to: str
    rest: bool = False
    keep: bool = False
    wait: bool = False  # the players wait until the GM opens the field
    settings: bool = False  # the house rules and the table's settings come too
    replace: bool = False  # over sheets that have been edited since an earlier `bring`


@frozen
class HostExport:
    encounter: str
    download: bool = False


@frozen
class HostLibrary:
    ruleset: str | None = None
    download: bool = False


@frozen
class HostDownload:
    offset: int


@frozen
class HostSave:
    encounter: str | None = None
    combatant: str | None = None
    name: str | None = None
    text: str | None = None
    filename: str = "library.toml"
    upload: bool = False
    replace: bool | None = None  # with neither, only a sheet of exactly the same name is replaced


@frozen
class HostForget:
    name: str
    ruleset: str | None = None


HostRequest: TypeAlias = (
    HostList | HostCreate | HostLinks | HostRenew | HostDelete | HostDescribe | HostActor | HostScenario | HostCopy
    | HostRename | HostBring | HostExport | HostLibrary | HostSave | HostForget | HostRoles | Upload
    | HostDownload | HostTournament | HostCards
)  # fmt: skip
HOST_REQUESTS: Mapping[str, type[HostRequest]] = {
    "list": HostList, "create": HostCreate, "links": HostLinks, "delete": HostDelete, "describe": HostDescribe,
    "actor": HostActor, "renew": HostRenew, "scenario": HostScenario, "copy": HostCopy, "rename": HostRename,
    "bring": HostBring, "export": HostExport, "library": HostLibrary, "save": HostSave, "forget": HostForget,
    "upload": Upload, "roles": HostRoles, "download": HostDownload, "tournament": HostTournament, "cards": HostCards,
}  # fmt: skip
