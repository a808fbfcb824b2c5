"""The pieces of one text, gathered into fields. Of two values for a stat, the first counts."""

import re
from itertools import pairwise

from bot import limits
from bot.errors import Unreadable, quoted
from bot.notation.belongings import gear_note, is_gear
from bot.notation.items import weapon_in
from bot.notation.reader.attacks import Entry, read_entries, refuse_varying
from bot.notation.reader.dialects import Dialect
from bot.notation.reader.fields import SAVES, Fields
from bot.notation.reader.hints import meant, specials_in
from bot.notation.reader.pieces import Piece
from bot.notation.reader.remainder import Remainder
from bot.notation.reader.routines import Arms
from bot.notation.reader.specials import CLASSIC_SPELL
from bot.notation.reader.words import ARMOR, KNOWN_WEAPON, pattern
from bot.notation.stats import CASTERS, ability_modifier

WHO = {"calling", "hit_dice"}
_ADDED_UP = ("spells", "immune", "skills")
_STANDS_FOR = {"ac": "aac", "aac": "ac", "saves": "saves_as", "saves_as": "saves"}
_STANDS_FOR |= {"calling": "hit_dice", "hit_dice": "calling", "hp": "hp_each", "hp_each": "hp"}
_NEEDS = {"(m)": {"harmed_only_by": ("magic",)}, "(s)": {"harmed_only_by": ("silver", "magic")}}
_SAVES_AS = pattern(r"[a-z]\d+|n[mh]")  # Beside hit dice, `F3` is how a monster saves.
_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")  # `CLW x2` is more likely a spell than a thing.
# An item with one of these words may be meant to count in a fight.
_FOR_FIGHTING = pattern(
    rf"\b(?:{KNOWN_WEAPON}|(?:{ARMOR}|shield|armou?r|ac|protection)\b)|[-+]\d|\dd\d"
)


class Draft:
    """What the pieces say of a character, or of a monster."""

    def __init__(self, pieces: list[Piece], dialect: Dialect, is_character: bool) -> None:
        self.fields: Fields = {}
        self.remainder = Remainder()
        self.texts: dict[str, str] = {}  # This has the piece that gave each field.
        self._is_character = is_character
        self._lists = {"attacks": "", "damage": ""}
        self._loose: list[Entry] = []
        callings = (each.value.get("calling") for each in pieces if each.kind == "stats")
        self._is_caster = not CASTERS.isdisjoint(callings)
        for before, piece in zip([None, *pieces], pieces, strict=False):
            if dialect.marks_armor and before and before.field == "ac" and piece.text in _NEEDS:
                piece = Piece("stats", piece.text, piece.end, _NEEDS[piece.text])
            self._take(piece)
        self.gives_wounds = (
            "most_hp" in self.fields and "hp" in self.fields
        ) or "current_hp" in self.fields
        self._settle_hit_points()
        self._settle_lists()
        self._doubt_a_shield_among_spells(pieces)
        self.has_attack_field = bool(self._lists["attacks"])
        explained = specials_in(" ".join(self.remainder.ignored))
        strength = ability_modifier(self.fields.get("strength"))
        self.arms = Arms(self.remainder, is_character, dialect, strength, explained)
        self.routines = self.arms.read(self._loose, self._lists["attacks"], self._lists["damage"])

    def _take(self, piece: Piece) -> None:
        if piece.kind == "stats":
            self._take_stats(piece)
        elif piece.kind == "attack":
            refuse_varying(piece.text, has_damage=False)
            entries = read_entries(*piece.value)
            self._loose += entries
            self._count_a_single_throw(entries[0])
        elif piece.kind == "attacks" and piece.value:
            earlier = self._lists["attacks"]
            self._lists["attacks"] = f"{earlier} or {piece.value}" if earlier else piece.value
        elif piece.kind == "damage" and not self._lists["damage"]:
            self._lists["damage"] = piece.value
        elif piece.kind == "aside":
            self.remainder.keep(piece.text)
        elif piece.kind == "refused" and not self.fields.keys() & (
            {piece.field} if piece.field else WHO
        ):
            raise piece.value
        elif piece.kind != "name":
            self._take_unknown(piece)

    def _count_a_single_throw(self, entry: Entry) -> None:
        """Puts a character's `1 javelin` in the pack, since one that is not counted never ends."""
        if not self._is_character or entry.count != 1 or entry.times:
            return
        kind = weapon_in(entry.name)
        if kind and not kind.takes and {"thrown", "missile"} & {*kind.traits}:
            plus = entry.plus or entry.magic
            stock = f"{entry.name} {plus:+d}: 1" if plus else f"{entry.name}: 1"
            if is_gear(stock):
                self.remainder.keep(stock)

    def _take_stats(self, piece: Piece) -> None:
        given = dict(piece.value)
        if (attack := given.pop("monsters_attack", None)) and not self._is_character:
            self._loose += read_entries(attack)
            self.remainder.doubt(piece.text, "is played as attacks, and not as gear.")
            return
        is_aside, doubt = given.pop("aside", False), given.pop("doubt", "")
        gear = given.pop("gear", ())
        if "calling" in given and "hit_dice" in self.fields and _SAVES_AS.fullmatch(piece.text):
            level = given["level"]
            given = {"saves_as": (given["calling"] if level else "Normal Human", level)}
        if any(self._is_second(key, value) for key, value in given.items()):
            self.remainder.leave(piece.text)
            return
        for key, value in given.items():
            self.fields[key] = self.fields.get(key, ()) + value if key in _ADDED_UP else value
            self.texts[key] = piece.text
        for note in gear:
            self._take_gear(note, piece.text)
        if is_aside:
            self.remainder.keep(piece.text)
        if doubt:
            self.remainder.doubt(piece.text, doubt)

    def _is_second(self, key: str, value: object) -> bool:
        if key == "skills":
            assert isinstance(value, tuple)
            return any(old.check == new.check for old in self.fields.get(key, ()) for new in value)
        if key in _ADDED_UP:
            return False
        if key == "level" and "hit_dice" in self.fields:
            return True
        return _STANDS_FOR.get(key) in self.fields or self.fields.get(key, value) != value

    def _take_gear(self, note: str, typed: str) -> None:
        """Keeps a thing as a note that will reach the pack, if any form of it will."""
        if kept := next(filter(is_gear, (note, gear_note([note]))), None):
            self.remainder.keep(kept)
        else:
            self.remainder.leave(typed)

    def _take_unknown(self, piece: Piece) -> None:
        """A caster's classic spell needs no label, and a sheet may count things of its own."""
        text = piece.text
        spell = self._is_caster and piece.kind != "item" and CLASSIC_SPELL.pattern.fullmatch(text)
        if spell and text.lower() != "infravision":
            self._take_stats(Piece("stats", text, piece.end, CLASSIC_SPELL.read(spell)))
        elif len(text) > 60 or piece.kind not in ("item", "unread"):
            self.remainder.leave(text)
        elif piece.kind == "item" and not (_FOR_FIGHTING.search(text) or meant(text)):
            self._take_gear(text, text)
        elif (
            self._is_character
            and re.search(r"\d", text)
            and not (_FOR_FIGHTING.search(text) or meant(text) or _INITIALS.search(text))
            and is_gear(text)
        ):
            self.remainder.keep(text)
        else:
            self.remainder.leave(text)

    def _doubt_a_shield_among_spells(self, pieces: list[Piece]) -> None:
        """A cleric's `shield`, between the spells and the gear, could belong to either."""
        if self.fields.get("calling") != "Cleric" or "shield" in self.fields:
            return
        for piece, following in pairwise(pieces):
            is_spell = piece.kind == "stats" and piece.value.get("spells") == ("shield",)
            is_worn = following.kind == "stats" and {"armor", "gear"} & following.value.keys()
            if is_spell and (is_worn or following.kind == "attack"):
                reason = "is taken as the spell. To carry one, put it before the spells."
                self.remainder.doubt(piece.text, reason)

    def _settle_hit_points(self) -> None:
        fields = self.fields
        given = [fields.pop(key) for key in ("current_hp", "hp", "most_hp") if key in fields]
        if not given:
            return
        hp, most = given[0], given[-1]
        limits.HIT_POINTS.check(max(abs(hp), most), "Give it fewer.")
        if most < max(hp, 1):
            piece = quoted(self.texts.get("hp") or self.texts["current_hp"])
            raise Unreadable(f"I can't use {piece}. Write hp 12, or hp 5/12 when wounded.")
        if len(set(given)) > 2 or (len(given) == 1 and "current_hp" in self.texts):
            self.remainder.doubt(self.texts["current_hp"], f"is taken as hp {hp}/{most}.")
        fields["hp"], fields["max_hp"] = hp, most

    def _settle_lists(self) -> None:
        fields = self.fields
        saves = {key: fields.pop(key) for key in SAVES if key in fields}
        if len(saves) == len(SAVES) and not self._is_second("saves", tuple(saves.values())):
            fields["saves"] = tuple(saves.values())
        else:
            for key in saves:
                self.remainder.leave(self.texts[key])
        if spells := fields.get("spells"):
            limits.SPELLS.check(len(spells), "List fewer.")
            fields["spells"] = tuple(sorted(spells, key=spells.index))
        if "immune" in fields:
            fields["immune"] = tuple(dict.fromkeys(fields["immune"]))
