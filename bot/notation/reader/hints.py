"""What to say of a piece that was not read."""

import re

from bot.notation.reader.words import pattern

_WORDS = (
    "fighter cleric magic-user thief dwarf halfling level unarmored leather chain chainmail plate "
    "shield morale heart damage attacks sword dagger mace spear halberd crossbow longbow sling "
    "staff hammer javelin heavy blunt missile unskilled legendary magic torches arrows lantern "
    "rations undead poison paralysis regenerates immune"
)
# These say how to write a special that the bot can play, by the start of a word for it.
SPECIALS = {
    "poison": "bite (1d6, poison) to kill, or (1d6, save poison or sickened)",
    "paraly": "claw (1d4, paralysis)",
    "petrif": "beak (1d6, petrify) or gaze (petrify)",
    "drain": "touch (1d6, drain 2)",
    "charm": "song (charm) or immune charm",
    "regenerat": "regenerates 3",
    "breath": "breath (3d6, fire)",
    "immun": "immune fire/sleep",
    "half damage": "half damage from fire",
}
_SPECIAL = pattern(rf"\b(?a:{'|'.join(SPECIALS)})")
_MARK = pattern(r"[‡†*]|\([ms]\)")  # After an AC, some books mean silver or magic by these.


def _shortened(word: str) -> list[str]:
    return [word, *(word[:place] + word[place + 1 :] for place in range(len(word)))]


# Two words are one slip apart if dropping a letter from either, or from both, makes them equal.
_SLIPS = {short: word for word in _WORDS.split() for short in _shortened(word)}


def meant(piece: str) -> str | None:
    """Returns the word that a short piece may be a slip of the thumb for."""
    for word in re.findall(r"[a-z-]{4,}", piece.lower()) if len(piece) < 30 else ():
        guesses = [_SLIPS[short] for short in _shortened(word) if short in _SLIPS]
        if (
            guesses
            and guesses[0] not in word
            and guesses[0] != f"{word}s"
            and guesses[0][0] == word[0]
        ):
            return guesses[0]
    return None


def specials_in(piece: str) -> set[str]:
    """Returns the keys of `SPECIALS` that a piece speaks of."""
    return {each.lower() for each in _SPECIAL.findall(piece)}


def hint(piece: str) -> str:
    """Returns a sentence that helps to mend the piece, after a space, or else nothing."""
    if word := meant(piece):
        return f" Did you mean {word}?"
    if found := _SPECIAL.search(piece):
        return f" To play it, write it like: {SPECIALS[found[0].lower()]}."
    if _MARK.fullmatch(piece):
        return " If it needs such a weapon, write: harmed only by silver or magic."
    return ""
