"""What a sheet says of its character in sentences, put as items: `She wears chain`."""

import re

from bot import limits
from bot.notation.reader.fields import ABILITY, HP
from bot.notation.reader.guesses import Guess, reworded
from bot.notation.reader.scanner import STOP
from bot.notation.reader.words import ARMOR, CARRIED, CLASS, MAKE, PLUS, WORD, any_of, pattern

CLAUSE = r"(?:^|(?<=\n)|(?<=[,;.|] ))(?![^()\n]{0,200}\))"  # Its start, outside any bracket.
WORN_OR_HELD = rf"(?:an? |\d+ )?(?:{PLUS} )?{MAKE}(?:{ARMOR}|shield|{CARRIED})"
_COMPANION = any_of(
    "mule horse pony donkey dog wardog familiar retainers? hirelings? hench(?:wo)?m[ae]n "
    "torchbearer followers? squire backstory history"
)
_KIN = any_of("father mother brother sister son daughter uncle aunt wife husband friend master")
# From here on, `he` and `Pack:` may be someone else's.
_SOMEONE_ELSE = pattern(rf"\b(?:{_COMPANION}|(?:his|her|my|an?) {_KIN})")
_HAS = r"(?:(?:ha(?:s|ve) )?got|also|ha(?:s|ve)|wears?|carr(?:y|ies)|wields?|(?:is )?armed with) "
_GEAR_IN_WORDS = pattern(
    rf"{CLAUSE}(?:(?!is )(?P<who>{WORD}) )?{_HAS}(?P<gear>{WORN_OR_HELD}\b[^.\n]*+)(?:\. ?)?"
)
_AND_ALSO = pattern(rf",? and (?:{_HAS})?(?={WORN_OR_HELD})")
_GEAR_LABEL = (
    r"(?:(?:magic|normal|mundane|personal|other|starting|you|[io]n) )?"
    r"(?:possessions|belongings|equipment|equipped|gear|items|kit|weapon \d|held|hands?|carry|have"
    # Armor that is packed away is not worn, so such a list stays a note.
    rf"|(?:stowed|back|belt|(?:back)?pack)(?![^\n]{{0,200}}\b(?:{ARMOR}|shield)))"
)

# In this order, since each may leave the start of a clause for the next.
OF_SENTENCES = (
    Guess(
        "Odo is a 3rd level cleric",
        "Odo, 3rd level cleric",
        rf"^([^\d,.:\n]{{1,40}}) (?:is|am) an? (?=(?:\w+[- ]level|level \d+) (?:{WORD} )?{CLASS})",
        r"\1, ",
    ),
    Guess(
        "elf with a bow",
        "elf, a bow",
        rf"^((?:(?!\b{CLASS})[^.(\n]){{0,40}}\b{CLASS}(?: \d+)?) (?:w/|with|in) "
        rf"(?={WORN_OR_HELD}|\d+ ?{HP})",
        r"\1, ",
    ),
    Guess("Was a monk. Plate", "Was a monk.\nPlate", rf"({STOP.pattern}) {CLAUSE}(?!\()", r"\1\n"),
    Guess(
        "my AC is 3",
        "AC 3",
        rf"{CLAUSE}(?:(?:my|his|her) )?({HP}|ac|xp|{ABILITY}) (?:is|are|of) (?=-?\d)",
        r"\1 ",
    ),
    Guess("She has 9 hp", "9 hp", rf"{CLAUSE}(?:(?:i|s?he) )?ha(?:s|ve) (?=\d+ ?{HP})", ""),
    Guess("On belt: dagger", "Gear: dagger", rf"{CLAUSE}{_GEAR_LABEL}(?: \([\d/]+\))?:", "Gear:"),
)


def as_items(sheet: str) -> str:
    other = _SOMEONE_ELSE.search(sheet)
    end = other.start() if other else len(sheet)
    return _GEAR_IN_WORDS.sub(_gear_listed, reworded(sheet[:end], OF_SENTENCES)) + sheet[end:]


def _gear_listed(sentence: re.Match[str]) -> str:
    """`She wears chain and carries a mace.` It may use the name that heads the sheet."""
    heading = sentence.string[: min(sentence.start(), limits.NAME.most)].lower()
    name = re.split("[,:(.\n]", heading)[0].split()
    if sentence["who"] and sentence["who"].lower() not in ("i", "he", "she", *name):
        return sentence[0]
    return f"\n{_AND_ALSO.sub(', ', sentence['gear'])}\n"
