"""A name as the subject of a sentence: "Kay has arrived", but "The lances have arrived"."""

import re

from ..basics.text import mid_sentence
from .encounter import Encounter

_AFTER_THE_NOUN = re.compile(r" (of|from|at|in|on|with) .*| \d+$")
_PLURAL = re.compile(r"([^su'’]s|men|folk|people|children)$")
_IRREGULAR = {"is": "are", "has": "have", "carries": "carry"}


def is_plural(encounter: Encounter, id: str) -> bool:
    """Only a troop can be several, and its name says whether it is spoken of so."""
    troop = encounter.troops.get(id)
    return bool(troop and _PLURAL.search(_AFTER_THE_NOUN.sub("", troop.name.lower())))


def verb_for(encounter: Encounter, id: str, verb: str) -> str:
    """The verb is given as it is for one."""
    return _IRREGULAR.get(verb, verb.removesuffix("s")) if is_plural(encounter, id) else verb


def subject(encounter: Encounter, id: str, verb: str) -> str:
    """The name, and the verb to suit it."""
    return f"{encounter[id].name} {verb_for(encounter, id, verb)}"


def possessive(encounter: Encounter, id: str) -> str:
    """Within a sentence: "Kay's", but "the lances'"."""
    name = mid_sentence(encounter[id].name)
    return f"{name}'" if name.endswith("s") and id in encounter.troops else f"{name}'s"
