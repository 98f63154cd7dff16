"""What World of Darkness sheets call Scarterra's abilities, in other languages and other games of the line."""

import re
import unicodedata

# Where a sheet has two, the earlier counts. French sheets are given "Conduite" for Ride, though it means driving.
_NAMES = {
    "ride": "ride, riding, horsemanship, reiten, equitacion, equitation, equitacao, cavalgar, cavalcare, conduite",
    "archery": "archery, bogenschiessen, tiro con arco, archerie, tir a l'arc, arqueirismo, tiro con l'arco, ranged",
    "melee": "melee, weaponry, nahkampf, armas cuerpo a cuerpo, armas brancas, armi da mischia",
    "brawl": "brawl, handgemenge, pelea, bagarre, briga, rissa",
    "dodge": "dodge, ausweichen, esquivar, esquive, esquiva, schivata",
    "athletics": "athletics, sportlichkeit, atletismo, athletisme, esportes, atletica",
}


def _letters(name: str) -> str:
    """Accents, spaces and apostrophes make no difference."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


_TRAITS = {_letters(name): trait for trait, names in _NAMES.items() for name in names.split(", ")}


def trait_named(name: str) -> str | None:
    return _TRAITS.get(_letters(name))


def rank(name: str) -> int:
    """Lower for the surer of two names for one trait."""
    return list(_TRAITS).index(_letters(name))
