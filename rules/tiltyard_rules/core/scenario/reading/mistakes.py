"""What is wrong with a scenario or an edit, said both for a file and for a form."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...basics.text import spoken
from ...basics.values import Illegal, uncited

_CAPTIONS = {"at": "place", "rides": "mount", "prompt_seconds": "time to answer", "order": "turn order"}


class Mistake(NamedTuple):
    place: str  # as in a file: "combatants.hob.at"
    text: str  # in a file's words, with ids
    plain: str | None = None  # with names, where that differs


class Mistakes(Illegal):
    """Everything wrong, each line beginning with its place. `names` says what people call some of the places."""

    def __init__(
        self, found: Sequence[Mistake], over_limit: bool = False, names: Mapping[str, str] | None = None
    ) -> None:
        self.found = tuple(found)
        self.over_limit = over_limit
        self._names = names or {}
        self.lines = tuple(f"{place or 'scenario'}: {text}" for place, text, _ in found)
        super().__init__("\n".join(self.lines))
        self.rule = next((rule for one in found if (rule := uncited(one.text)[1])), None)

    def explained(self, mistake: Mistake) -> dict[str, str]:
        problem = mistake.plain or uncited(mistake.text)[0]
        return {"place": mistake.place, "label": self._label(mistake.place), "problem": problem}

    def _label(self, place: str) -> str:
        """Whose it is, and its last word: "Hob, place"."""
        place = re.sub(r"\[[0-9]+\]| \(riding \S+\)$", "", place)
        ends = [len(place), *(index for index in reversed(range(len(place))) if place[index] == ".")]
        owner = next((place[:end] for end in ends if place[:end] in self._names), place.partition(".")[0])
        name = self._names.get(owner) or caption(owner).capitalize()
        return name if owner == place else f"{name}, {caption(place.rpartition('.')[2])}"


def caption(word: str) -> str:
    """A scenario's word as people say it."""
    return _CAPTIONS.get(word) or spoken(word)
