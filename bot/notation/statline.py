"""Reading a stat line or a pasted block. Each piece is understood, kept as a note, or refused."""

import re
from functools import cache
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.reader.aside import set_aside
from bot.notation.reader.cleaning import cleaned
from bot.notation.reader.columns import refuse_columns
from bot.notation.reader.cutter import cut
from bot.notation.reader.doubts import doubts_of, without_double_bonuses
from bot.notation.reader.fields import LABELS, Fields
from bot.notation.reader.given import WHO, Given, Note
from bot.notation.reader.grammar import labels_in
from bot.notation.reader.routines import Routines, joined
from bot.notation.reader.words import ARMOR, CARRIED, CLASS, CLASSES, SPELLINGS, pattern
from bot.notation.stats import PIVOT, HitDice, Routine, Stats, is_missile
from bot.notation.text import fold, nearest, one_line
from bot.notation.tidy import armor_class_text, stat_line

NOTE = "Note: "  # A line that starts so is kept as it stands.
_NAMED = re.compile(r"([^:\n]{1,60}):(?! ?\d+ ?(?:[,;]|$))\s*(.+)", re.DOTALL)
# In `Elf 1, bow, gear: rope`, the sheet has begun before the colon.
_BEGUN = pattern(rf"\b{CLASS} ?\d.*\b(?:{ARMOR}|shield|{CARRIED})\b")
# Giving any of these drops the rest, since they stand in for each other.
_ALTERNATIVES = (
    ("calling", "hit_dice", "title", "asterisks"),
    ("ac", "armor"),
    ("saves", "saves_as"),
    ("heart", "no_heart"),
    ("max_hp", "hp", "hp_each"),
)
_JSON = re.compile(r"""[\s`]*+(?:json\s*+)?(?:\[\s*+)?\{\s*+["'“]?[\w ]+["'”]? ?:""")
_BLANK = Stats()
_HIGHEST_HIT_DIE = 11  # A d8, with the best constitution.


class Reading(Struct, frozen=True):
    """The stats that a text gives, and what else it says."""

    stats: Stats
    name: str = ""
    notes: tuple[str, ...] = ()  # All that the text says and the stats do not.
    ignored: tuple[str, ...] = ()  # What was not understood, folded.
    notices: tuple[str, ...] = ()  # What was done with a stat that a reader would not expect.
    doubts: tuple[str, ...] = ()  # Where the numbers played may not be the ones written.

    @property
    def warning(self) -> str:
        return " ".join(f"⚠️ {each}" for each in self.doubts)

    @property
    def likeliest(self) -> Stats:
        """What **Fix** offers."""
        return without_double_bonuses(self.stats)

    @property
    def remark(self) -> str:
        """The notices and notes, with a guess at each slip of the thumb."""
        sentences = list(self.notices)
        if self.notes:
            kept = ", ".join(quoted(note) + slip(note) for note in self.notes)
            sentences.append(f"Kept as notes: {kept}.")
        return " ".join(sentences)


def slip(note: str) -> str:
    guess = len(note) < 20 and nearest(note, SPELLINGS, cutoff=0.75)
    return f" (did you mean {guess[0]}?)" if guess and guess[0] not in fold(note) else ""


def read_stats(text: str, over: Stats | None = None, ascending_from: int = 10) -> Reading:
    """Any text gives a reading or a `Refusal`. With `over`, only the stats given are changed."""
    return Block(text, ascending_from).reading(over)


def refuse_json(text: str) -> None:
    """Its labels look enough like a stat block's to be half read."""
    if _JSON.match(text):
        raise Unreadable(
            f"{quoted(one_line(text[:200]))} is JSON, which I don't read. Write a stat line, such "
            "as “Thief 2, hp 7, leather, sword”, or import CSV."
        )


def settled(text: str, piece: str, choice: str) -> str:
    """The text, with one of the values in place of the piece that left them open."""
    return cleaned(text).replace(piece, choice, 1)


def split_name(text: str) -> tuple[str, str]:
    """A leading `Name:`, if there is one, and the rest. `HD 2, Dmg:` is no name."""
    named = _NAMED.fullmatch(text)
    if not named or named[1].count("(") > named[1].count(")") or _BEGUN.search(named[1]):
        return "", text
    for part in cut(f"{named[1]}: {named[2][:30]}") if labels_in(f"{named[1]}:") else ():
        is_in_name = part.kind in LABELS and part.end - len(part.text) < len(named[1])
        if is_in_name and (part.fields or ":" in part.text[: len(part.text) - len(part.value)]):
            return "", text
    return named[1].strip(), named[2]


class Block:
    """What a text says. It is cut once, however many combatants it is then applied to."""

    def __init__(self, text: str, ascending_from: int = 10, is_ascending: bool = False) -> None:
        lines = text.splitlines()
        typed = "\n".join(line for line in lines if not line.startswith(NOTE))
        limits.BLOCK.check(len(typed), "Leave out some of the description.")
        refuse_json(typed)
        self._text, self._pivot = cleaned(typed), 9 + ascending_from
        self._is_ascending = is_ascending  # The table itself counts armor class upward.
        limits.BLOCK.check(len(self._text) // 2, "Leave out some of the description.")  # ½ grows.
        self.name, rest = split_name(self._text)
        self._given = given = Given()
        parts = cut(rest)
        bare, items = set_aside(rest)
        if items and any("calling" in (part.fields or ()) for part in parts):
            rest, parts = bare, cut(bare)
            given.notes += [Note(each, "", True) for each in items]
        refuse_columns(rest, parts)
        for part in parts:
            given.take(part)
        opening = takewhile(lambda part: part.kind == "note", parts)
        given.settle_class(", ".join([self.name, *(part.text for part in opening)]))
        given.settle_spells()
        if "(undead)" in self.name.lower():
            given.fields["undead"] = True
        given.notes += [
            Note(each[len(NOTE) :], "", True) for each in lines if each.startswith(NOTE)
        ]
        self._routines = cache(self._read_routines)

    @property
    def is_whole(self) -> bool:
        """Does it describe a combatant, and not just a change to one?"""
        return bool(self.name or WHO & self._given.fields.keys() or self._given.has_level)

    @property
    def gives_wounds(self) -> bool:
        """Does it say `hp 5/12`, and not only the maximum?"""
        return self._given.gives_wounds

    def reading(self, over: Stats | None = None) -> Reading:
        given, (fields, notices) = self._given, self._fields(over)
        dropped = (key for group in _ALTERNATIVES if fields.keys() & group for key in group)
        stats = replace(over or _BLANK, **{key: getattr(_BLANK, key) for key in dropped} | fields)
        if not stats.calling and not stats.hit_dice:
            raise Unreadable(
                f"{quoted(one_line(self._text))} needs a class or hit dice, as in “Fighter 3, "
                "plate, sword”, “Beastmaster 3 as fighter” or “HD 2, AC 6, bite (1d8)”. "
                f"The classes are {', '.join(CLASSES)}."
            )
        routines, lists = self._routines(bool(stats.calling))
        harmless = not routines and (stats.harmless or bool(given.attacks))
        stats = replace(
            stats, harmless=harmless, routines=() if harmless else _armed(stats, routines)
        )
        if lists.powers:
            kept = {each.name: each for each in (*stats.powers, *lists.powers)}
            stats = replace(stats, powers=tuple(kept.values()))
        if harmless and given.attacks:
            notices.append("It has no attack that does damage.")
        if lists.bonus is not None and "thac0" not in fields:
            stats = replace(stats, thac0=19 - max(-11, min(lists.bonus, 39)))
        limits.STAT_LINE.check(len(stat_line(stats)), "Give it fewer weapons.")
        if stats.hit_dice and not (stats.max_hp or stats.hp_each):
            most = stats.hit_dice.whole * _HIGHEST_HIT_DIE + stats.hit_dice.pips
            limits.HIT_POINTS.check(most, "Its hit dice could roll more.")

        left_over = [Note(words, about, is_left_over=True) for about, words in lists.notes]
        if lists.bonus is not None and stats.thac0 != PIVOT - lists.bonus:
            left_over.append(Note(f"{lists.bonus:+d} to hit", is_left_over=True))
        notes = [*left_over, *(Note(words, about) for about, words in lists.spares), *given.notes]
        notes = [each for each in notes if re.search(r"\w", each.words)]
        ignored = (fold(each.bare) for each in notes if not each.is_aside)
        unread = [each for each in left_over + given.notes if not each.is_aside]
        counts_up = self._is_ascending or self._pivot != PIVOT
        reading = Reading(
            stats,
            self.name,
            notes=tuple(dict.fromkeys(map(str, notes))),
            ignored=tuple(dict.fromkeys(ignored)),
            notices=tuple(notices),
            doubts=doubts_of(given, unread, stats, counts_up),
        )
        limits.BLOCK.check(sum(map(len, reading.notes)), "Leave out some of the description.")
        if over and not (fields or routines or given.attacks or lists.powers):
            pieces = ", ".join(quoted(each) + slip(each) for each in reading.notes) or "that"
            raise Unreadable(f"I found no stats to change in {pieces}. Try “hp 12” or “chain”.")
        return reading

    def _fields(self, over: Stats | None) -> tuple[Fields, list[str]]:
        """Those that need the whole block to be understood are settled here."""
        fields, notices = dict(self._given.fields), []
        is_character = "calling" in fields or (over and over.calling and "hit_dice" not in fields)
        if is_character and fields.get("level") == 0:
            fields["calling"] = "Normal Human"
        elif is_character and over and over.calling == "Normal Human" and "level" in fields:
            fields.setdefault("calling", "Fighter")
        elif not is_character and "level" in fields and (over or {"ac", "aac"} & fields.keys()):
            fields.setdefault("hit_dice", HitDice(fields["level"]))
        elif not is_character and "prowess" in fields and not over:
            fields.setdefault("hit_dice", HitDice(1))
        if "hit_dice" in fields:
            fields["level"] = 0
        if "bonus" in fields:
            fields.setdefault("thac0", min(self._pivot - fields.pop("bonus"), 30))
        if (ac := fields.get("ac")) is not None and self._given.counts_upward:
            fields["ac"] = (19 if self._given.has_level else self._pivot) - ac
            if (read := armor_class_text(fields["ac"], self._is_ascending)) != f"AAC {ac}":
                notices.append(f"AC {ac} is taken as ascending, which makes it {read}.")
        if "aac" in fields:
            fields.setdefault("ac", 19 - fields.pop("aac"))
        return fields, notices

    def _read_routines(self, is_character: bool) -> tuple[list[Routine], Routines]:
        lists = Routines(is_character, self._given.has_level)
        routines = self._given.routines(lists)
        return routines if is_character else self._given.with_riders(routines), lists


def _armed(stats: Stats, given: list[Routine]) -> tuple[Routine, ...]:
    """New melee weapons replace the old melee weapons, and new missiles the old missiles."""
    kinds = {"missile" in weapon.traits for routine in given for weapon in routine}
    kept = [routine for routine in stats.routines if is_missile(routine) not in kinds]
    routines: list[Routine] = []
    for routine in given + kept:
        # A character's weapons are alternatives, and so are anyone's missiles.
        apart = [each for each in routine if stats.calling or "missile" in each.traits]
        if together := joined([each for each in routine if each not in apart]):
            routines.append(together)
        routines += [(each,) for each in apart]
    for routine in routines:
        limits.ATTACKS.check(sum(weapon.count for weapon in routine), "Give it fewer.")
    return tuple(dict.fromkeys(routines))
