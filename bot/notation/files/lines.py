"""Tells what a line of a text file is. It looks only for where blocks begin, and reads no stat."""

import re
from typing import Literal, NamedTuple, get_args

from bot import limits
from bot.notation.stats import Calling

Kind = Literal["blank", "field", "row", "heading", "other"]

# A block has each of these once, so a second is the next monster's.
_CORE = {
    "hit_dice": r"hd|hit dic?e",
    "armor_class": r"ac|aac|armou?r class",
    "hit_points": r"hp|hit points",
    "prowess": r"cp|prowess",
}
_CLASS = "|".join(get_args(Calling))
# These labels open a block's other lines, which must not be taken for names.
_LABELS = (
    r"alignment|frequency|size|intelligence|senses|loot|experience|xp|morale|ml|movement|mv|"
    r"thac[0o]|attacks|att|atk|dmg|saves|saving throws?|sv|class|hoard class|lair chance|% in lair|"
    r"(?:no\.?|number|#) ?(?:of )?(?:att|app|enc)[a-z]*|(?:melee|missile|ranged) attacks?|"
    r"treasure type|equipment|possessions|magic resistance|(?:hde|cl|level)/xp|"
    r"special (?:attacks?|defen[cs]es?)"
)
# These may also begin a name, such as Attack Dog.
_COMMON_LABELS = r"attack|damage|move|speed|save|special|treasure|spells|level|notes?|al|gear"
_LABEL = re.compile(
    rf"(?i)(?:{'|'.join(_CORE.values())}|{_LABELS}|(?P<common>{_COMMON_LABELS}))(?![a-z'-])"
)
_STAT = re.compile(
    r"(?i)(?<![a-z])(?=[hacp\d])(?:(?:"
    + "|".join(f"(?P<{name}>{labels})" for name, labels in _CORE.items())
    + r")[.:=*|\s]*+[-−–(]?[\d½¼]|\d\** ?hd\b(?![:= ]*\d|\)))"
)
_CHARACTER = re.compile(rf"(?i)(?:class[:\t *]+[a-z]|(?:{_CLASS}) \d\d?(?:[,;]|$))")
_FIRST_ITEM = re.compile(
    r"[^\W\d][\w-]* \d\d?(?:[,;]| as |$)|Normal Human\b"
)  # Such as `Ranger 3,`.
_CLASS_IN_NAME = re.compile(r"(?i)\((?:[a-z-]+ ?\d\d?/?)+\)$")  # Such as `Captain (Ftr4)`.
_QUOTED = re.compile(r'"((?:[^"]|"")++)":(.*)')
_MARKUP = "#*_>•-=:| \t"
# A label, dice, a rule, the end of a wrapped field, or a kind such as `Small Fairy—Chaotic`.
_NO_NAME = re.compile(
    r"(?i)[:\t]|\dd\d|^[ -/:-@\[-`{-~─-▟]+$|^[+/×]|^[^(]*\)|^[(\[](?:\d|.*[)\]]$)"
    r"|[,\-–—|/] ?(?:lawful|neutral|chaotic|any alignment)\b"
)
_KIND = re.compile(r"(?i) (?:small|medium|large) [\w-]+[-–—].*")
_LINKING = re.compile(r"(?i)\b(?:an?|the|is|are|has|have|with|as|it|its|they|in|to|may|can)\b")
_PROBE = 200  # A line's first characters show what it is.


class Line(NamedTuple):
    kind: Kind
    name: str = ""
    text: str = ""  # What a row gives the stat reader.
    stats: frozenset[str] = frozenset()  # Those of `_CORE` that it holds, and `class`.


def classified(line: str, is_in_block: bool, follows_gap: bool) -> Line:
    """Returns what a line is. In a block, `Habitat: caves` is no monster."""
    start = line.lstrip(_MARKUP)[:_PROBE].rstrip()
    if not line.strip():
        return Line("blank")
    if inside := _QUOTED.fullmatch(line.strip()):
        return Line("row", inside[1].replace('""', '"'), inside[2])
    if _CHARACTER.match(start) and not (follows_gap and _is_name(start)):
        return Line("field", stats=frozenset({"class"}))
    label = _LABEL.match(start)
    if label and not _names_a_monster(start[label.end() :], follows_gap and bool(label["common"])):
        is_sentence = start.endswith((".", "!")) and not _STAT.match(start)
        return Line("other") if is_sentence else Line("field", stats=_stats_in(start))
    stat = _STAT.search(start)
    before = start[: stat.start()] if stat else start
    if ":" in before:
        return _named_row(line.strip(), is_in_block)
    if not stat:
        name = start.strip(_MARKUP)
        return Line("heading", name) if _is_name(name) else Line("other")
    return _bare_row(line.lstrip(_MARKUP), before)


def is_label(line: str) -> bool:
    """Is it a label alone? A web page's table can put each on a line above its value."""
    return bool(_LABEL.fullmatch(line[:_PROBE].strip(_MARKUP)))


def core_of(label: str) -> frozenset[str]:
    """Returns the stat that a label alone stands for, if it is one that a block has once."""
    return _stats_in(f"{label} 0")


def _names_a_monster(after: str, may_be_heading: bool) -> bool:
    """Is a label only the first word of a name, as in `Attack Dog: HD 1`?"""
    words, colon, rest = after.partition(":")
    is_name = words.startswith(" ") and words.replace(" ", "").isalpha()
    return is_name and (bool(_STAT.match(rest.lstrip())) if colon else may_be_heading)


def _stats_in(text: str) -> frozenset[str]:
    return frozenset(found.lastgroup or "hit_dice" for found in _STAT.finditer(text[:_PROBE]))


def _named_row(line: str, is_in_block: bool) -> Line:
    """Takes `Goblin: HD 1` for a row, but not a description's `Chief: a 3HD brute.`"""
    name, _, rest = line.partition(":")
    name, rest = name.strip(_MARKUP), rest.lstrip("*_ \t")
    if not rest:
        return Line("heading", name) if _is_name(name) else Line("other")
    stats = _stats_in(rest)
    opens_with_stats = _STAT.match(rest) or _FIRST_ITEM.match(rest) or _CHARACTER.match(rest)
    is_sentence = rest.endswith((".", "!"))
    if not (opens_with_stats or len(stats) > 1 or not (is_in_block or is_sentence)):
        return Line("other")
    if _CLASS_IN_NAME.search(name):
        short = name if len(name) <= limits.NAME.most else re.split(r"[,(]", name)[0].strip()
        return Line("row", short, f"{name}: {rest}", stats)
    return Line("row", name, rest, stats)


def _bare_row(line: str, before: str) -> Line:
    """Takes `Goblin HD 1` or `Goblin (HD 1, AC 6)` for a row, but not `It has HD 1.`"""
    name = re.split(r"[(\[]|\d[\d+/*-]*$", before)[0]
    short, stats = _KIND.sub("", name).strip(_MARKUP + ".,;–—"), _stats_in(line)
    if not short.strip():
        return Line("field", stats=stats)
    if _is_name(short) and not _LINKING.fullmatch(short.split()[-1]):
        return Line("row", short, line[len(name) :], stats)
    return Line("other", stats=frozenset() if line.rstrip().endswith((".", "!")) else stats)


def _is_name(words: str) -> bool:
    """Is it short, and no piece of a sentence?"""
    parts = words.split()
    if not (0 < len(words) <= 60 and len(parts) <= 6) or words[-1] in ".,;!?":
        return False
    is_sentence = len(parts) > 2 and not parts[-1][0].isupper() and _LINKING.search(words, 1)
    return not (is_sentence or _NO_NAME.search(words))
