"""Reading a stat line or a pasted block. What is certain is played, and the rest is doubted."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.belongings import is_gear
from bot.notation.reader.cleaning import cleaned
from bot.notation.reader.dialects import Dialect, dialect_of
from bot.notation.reader.draft import WHO, Draft
from bot.notation.reader.fields import Fields
from bot.notation.reader.heading import read_heading
from bot.notation.reader.heading import split_name as split_name
from bot.notation.reader.hints import meant, specials_in
from bot.notation.reader.remainder import Remainder
from bot.notation.reader.routines import joined
from bot.notation.reader.words import CLASSES, class_named
from bot.notation.stats import PIVOT, UNARMORED, HitDice, Routine, Stats, is_missile
from bot.notation.text import one_line
from bot.notation.tidy import armor_class_text, specials_text, stat_line

NOTE = "Note: "  # A line that starts so is kept as it stands.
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
_TOO_LONG = "Leave out some of the description."
_HIGHEST_HIT_DIE = 11  # A d8, with the best constitution.


class Reading(Struct, frozen=True):
    """The stats that a text gives, and what else it says."""

    stats: Stats
    name: str = ""
    notes: tuple[str, ...] = ()  # All that the text says and the stats do not.
    ignored: tuple[str, ...] = ()  # The notes that were not understood.
    notices: tuple[str, ...] = ()  # What was done with a stat that a reader would not expect.
    doubts: tuple[str, ...] = ()  # Each quotes a piece that its owner should see before play.

    @property
    def remark(self) -> str:
        """The notices and notes, with a guess at each slip of the thumb."""
        sentences = list(self.notices)
        if self.notes:
            kept = ", ".join(quoted(note) + slip(note) for note in self.notes)
            sentences.append(f"Kept as notes: {kept}.")
        return " ".join(sentences)


def slip(note: str) -> str:
    return f" (did you mean {word}?)" if (word := meant(note)) else ""


def read_stats(text: str, over: Stats | None = None, ascending_from: int = 10) -> Reading:
    """Any text gives a reading or a `Refusal`. With `over`, only the stats given are changed."""
    return Block(text, ascending_from).reading(over)


def refuse_json(text: str) -> None:
    """Refuses JSON, whose labels look enough like a stat block's to be half read."""
    if _JSON.match(text):
        raise Unreadable(
            f"{quoted(one_line(text[:200]))} is JSON, which I don't read. Write a stat line, such "
            "as “Thief 2, hp 7, leather, sword”, or import CSV."
        )


def settled(text: str, piece: str, choice: str) -> str:
    """Returns the text with one of the values in place of the piece that left them open."""
    return cleaned(text).replace(piece, choice, 1)


class Block:
    """What a text says. It is cut once, however many combatants it is then applied to."""

    def __init__(self, text: str, ascending_from: int = 10, is_ascending: bool = False) -> None:
        lines = text.splitlines()
        typed = "\n".join(line for line in lines if not line.startswith(NOTE))
        limits.BLOCK.check(len(typed), _TOO_LONG)
        refuse_json(typed)
        self._text = cleaned(typed)
        limits.BLOCK.check(len(self._text) // 2, _TOO_LONG)  # Cleaning spells out such as ½.
        self._notes = [line.removeprefix(NOTE) for line in lines if line.startswith(NOTE)]
        self._is_ascending = is_ascending  # The table itself counts armor class upward.
        self.name, pieces = read_heading(self._text)
        self._pieces = pieces.found
        self._given = {key for each in self._pieces if each.kind == "stats" for key in each.value}
        # Only beside no class does a level stand for hit dice.
        labels = pieces.labels - {"level"} if WHO & self._given else pieces.labels
        self._dialect = dialect_of(labels) or Dialect(unarmored=ascending_from)
        self._drafts: dict[bool, Draft] = {}
        self._own = self._draft(self._is_character(None))

    @property
    def is_whole(self) -> bool:
        """Does it describe a combatant, and not just a change to one?"""
        return bool(self.name or WHO & self._given or self._dialect.always_ascends)

    @property
    def gives_wounds(self) -> bool:
        """Does it say `hp 5/12`, and not only the maximum?"""
        return self._own.gives_wounds

    def reading(self, over: Stats | None = None, name: str = "") -> Reading:
        """Returns what it says, over any old stats. `name` is for a text that gives none."""
        draft = self._draft(self._is_character(over))
        fields, notices, own = dict(draft.fields), [], Remainder()
        self._settle_level(fields, over)
        if notice := self._settle_armor_class(fields, draft, own):
            notices.append(notice)
        self._settle_bonus(fields, draft, own)
        stats = self._stats(fields, draft, over)
        if notice and stats.calling and stats.armor and stats.ac == stats.ac_of_gear - 1:
            own.doubt(
                draft.texts["ac"],
                "is one better than this armor gives. If your book counts from 11, as Basic "
                "Fantasy does, leave the AC out.",
            )
        if stats.harmless and draft.has_attack_field:
            notices.append("It has no attack that does damage.")
        notes = (*draft.remainder.notes, *own.notes, *self._notes)
        limits.BLOCK.check(sum(map(len, notes)), _TOO_LONG)
        if over and not (fields or draft.routines or draft.has_attack_field or draft.arms.powers):
            pieces = ", ".join(quoted(each) + slip(each) for each in notes[:5]) or "that"
            advice = "Try “hp 12” or “chain”."
            if any(map(is_gear, notes[:5])):
                advice = "/pack change adds gear, and /party gold adds gold."
            raise Unreadable(f"I found no stats to change in {pieces}. {advice}")
        doubts = _with_offer([*draft.remainder.doubts, *own.doubts], self.name or name)
        ignored = (*draft.remainder.ignored, *own.ignored)
        return Reading(stats, self.name, notes, ignored, tuple(notices), doubts)

    def _is_character(self, over: Stats | None) -> bool:
        stated = (each.value for each in self._pieces if each.kind == "stats")
        if first := next((fields for fields in stated if WHO & fields.keys()), None):
            return "calling" in first
        return bool(over and over.calling)

    def _draft(self, is_character: bool) -> Draft:
        if is_character not in self._drafts:
            self._drafts[is_character] = Draft(self._pieces, self._dialect, is_character)
        return self._drafts[is_character]

    def _settle_level(self, fields: Fields, over: Stats | None) -> None:
        if not self._is_character(over):
            if "level" in fields and (over or {"ac", "aac"} & fields.keys()):
                fields.setdefault("hit_dice", HitDice(fields["level"]))
            elif "prowess" in fields and not over:
                fields.setdefault("hit_dice", HitDice(1))
            if "hit_dice" in fields:
                fields["level"] = 0
        elif fields.get("level") == 0:
            fields |= {"calling": "Normal Human", "title": ""}
        elif "calling" in fields:
            fields.setdefault("level", (over and over.level) or 1)
        elif over and over.calling == "Normal Human" and "level" in fields:
            fields["calling"] = "Fighter"

    def _settle_armor_class(self, fields: Fields, draft: Draft, own: Remainder) -> str:
        """Makes the armor class a descending one. Returns a notice if it was turned round."""
        if "aac" in fields:
            fields["ac"] = PIVOT - fields.pop("aac")
            return ""
        if (ac := fields.get("ac")) is None:
            return ""
        if ac <= UNARMORED and not self._dialect.always_ascends:
            if ac == UNARMORED and self._is_ascending and not self._dialect.book:
                own.doubt(draft.texts["ac"], "is taken as descending, which is unarmored.")
            return ""
        fields["ac"] = UNARMORED + self._dialect.unarmored - ac
        read = armor_class_text(fields["ac"], self._is_ascending)
        if ac == Stats(dexterity=fields.get("dexterity")).ac_of_gear:
            own.doubt(draft.texts["ac"], f"could count either way. It is played as {read}.")
        return f"AC {ac} is taken as ascending, which makes it {read}." * (read != f"AAC {ac}")

    def _settle_bonus(self, fields: Fields, draft: Draft, own: Remainder) -> None:
        """Makes a bonus to hit into THAC0. One that is given with an attack comes last."""
        if "bonus" in fields:
            thac0 = min(UNARMORED + self._dialect.unarmored - fields.pop("bonus"), 30)
            if fields.setdefault("thac0", thac0) != thac0:
                own.leave(draft.texts["bonus"])
        bonus = draft.arms.bonus
        if bonus is not None and fields.setdefault("thac0", PIVOT - bonus) != PIVOT - bonus:
            own.leave(f"{bonus:+d} to hit")

    def _stats(self, fields: Fields, draft: Draft, over: Stats | None) -> Stats:
        dropped = (key for group in _ALTERNATIVES if fields.keys() & group for key in group)
        stats = replace(over or _BLANK, **{key: getattr(_BLANK, key) for key in dropped} | fields)
        if not stats.calling and not stats.hit_dice:
            guesses = (class_named(meant(piece) or "") for piece in draft.remainder.ignored)
            guess = next(filter(None, guesses), None)
            raise Unreadable(
                f"{quoted(one_line(self._text))} needs a class or hit dice, as in “Fighter 3, "
                "plate, sword”, “Beastmaster 3 as fighter” or “HD 2, AC 6, bite (1d8)”. "
                + (f"Did you mean {guess}?" if guess else f"The classes are {', '.join(CLASSES)}.")
            )
        harmless = not draft.routines and (stats.harmless or draft.has_attack_field)
        powers = {each.name: each for each in (*stats.powers, *draft.arms.powers)}
        skills = {each.check: each for each in (*(over or _BLANK).skills, *stats.skills)}
        stats = replace(
            stats,
            race=None if str(stats.calling).startswith(str(stats.race)) else stats.race,
            harmless=harmless,
            routines=() if harmless else _armed(stats, draft.routines),
            powers=tuple(powers.values()),
            skills=tuple(skills.values()),
        )
        limits.STAT_LINE.check(len(stat_line(stats)), "Give it fewer weapons.")
        if stats.hit_dice and not (stats.max_hp or stats.hp_each):
            most = stats.hit_dice.whole * _HIGHEST_HIT_DIE + stats.hit_dice.pips
            limits.HIT_POINTS.check(most, "Its hit dice could roll more.")
        return stats


def _with_offer(doubts: list[str], name: str) -> tuple[str, ...]:
    """Adds the specials of the built-in monster of this name to the first doubt about a special."""
    doubts = list(dict.fromkeys(doubts))
    place = next((at for at, doubt in enumerate(doubts) if name and specials_in(doubt)), None)
    if place is not None:
        from bot.notation.bestiary import built_in_named  # The bestiary is read by this module.

        if (usual := built_in_named(name)) and (specials := specials_text(usual.stats)):
            doubt = doubts[place].partition(" To play it")[0]
            doubts[place] = f"{doubt} The built-in {usual.name} has: {specials}."
    return tuple(doubts)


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
