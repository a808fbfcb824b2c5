"""Whom a weapon is a bane to: the words after `vs` in `sword +1 (+2 vs lycanthropes)`."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.notation.stats import TRAITS, Stats
from bot.notation.text import fold, singulars

_NATURES = {nature: nature for nature in (*TRAITS, "undead", "regenerating", "spell user")} | {
    "golem": "construct",
    "magic user": "spell user",
    "spell caster": "spell user",
    "spellcaster": "spell user",
    "were": "lycanthrope",
    "werecreature": "lycanthrope",
}
_FILLER = re.compile(r"^(?:the|all|any) | (?:creatures?|monsters?|beings?)$")


class Bane(NamedTuple):
    nature: str  # It is empty if the words name no trait.
    words: tuple[str, ...]

    def falls_on(self, name: str, stats: Stats) -> bool:
        """Has a combatant the bane's trait, or its words in its name?"""
        if self.nature in stats.natures:
            return True
        name = fold(name)
        if self.nature == "giant":  # A hill giant is one, and a giant rat is not.
            return bool(re.search(r"(?<!, )\bgiants?(?: \d+)?$", name))
        words = [*re.findall(r"\w+", name), *name.split()]
        forms = {form for word in words for form in singulars(word)}
        spellings = (self.words, ["".join(self.words)])  # `lizard men` or `lizardmen`
        return any(all(forms.intersection(singulars(word)) for word in each) for each in spellings)


@lru_cache(maxsize=256)
def read_banes(foes: str) -> tuple[Bane, ...]:
    """Reads one kind of foe or several, as in `the undead and lycanthropes`."""
    banes = []
    for foe in re.split(r" and | or |/", foes):
        words = _FILLER.sub("", foe.strip())
        forms = singulars(words.replace("-", " "))
        nature = next((_NATURES[form] for form in forms if form in _NATURES), "")
        banes.append(Bane(nature, tuple(words.split())))
    return tuple(bane for bane in banes if bane.words)
