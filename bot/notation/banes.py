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
_ANY_BEING = re.compile(r" (?:creatures?|monsters?|beings?)$")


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
def read_bane(foe: str) -> Bane:
    plain = _ANY_BEING.sub("", foe.replace("-", " "))
    nature = next((_NATURES[form] for form in singulars(plain) if form in _NATURES), "")
    return Bane(nature, tuple(foe.split()))
