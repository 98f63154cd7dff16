"""Reading what people type, and wording what they are told, as the rules do. None of this is public."""

from .core.basics.text import ID, PICTURE, as_id, as_player, as_side, fit_id, listed, mid_sentence, shown
from .core.scenario.reading.mistakes import Mistake, Mistakes, caption
from .core.scenario.reading.sheets import WORDS
from .core.scenario.reading.templates import library_name
from .core.scenario.reading.validation import Reader
from .core.scenario.reading.words import read_player
from .core.state.subjects import possessive, subject, verb_for

__all__ = [
    "ID",
    "PICTURE",
    "WORDS",
    "Mistake",
    "Mistakes",
    "Reader",
    "as_id",
    "as_player",
    "as_side",
    "caption",
    "fit_id",
    "library_name",
    "listed",
    "mid_sentence",
    "possessive",
    "read_player",
    "shown",
    "subject",
    "verb_for",
]
