"""How a field stands on a sheet."""

from collections.abc import Callable

from attrs import frozen


@frozen
class Word:
    """A field is `Annotated` with it. With its type, this is all that reading, printing and the schema go by."""

    among: str = ""  # the names that it may hold, such as those of each "weapon"
    least: float = -100
    most: float = 100
    fit: Callable[[str], str] = str
    repeats: bool = False  # whether a list may hold a name twice
    public: bool = False  # whether other sides are told it


PLAIN = Word()
PUBLIC = Word(public=True)
