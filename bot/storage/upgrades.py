"""Upgrades of stored documents, each from one format to the next. They change plain JSON in place.

An upgrade knows a format by its keys, and never by the engine's classes, which go on changing.
The exception is an item, which format 3 kept as words: they are read as if they were typed now.
Format 2 only added fields to format 1. Migrations have written some keys of format 3 into older
documents, and those stand unless the old key is there too.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import convert, to_builtins

from bot.notation.belongings import listed_stack
from bot.notation.items import implied_traits, weapon_in
from bot.notation.read_item import item_called
from bot.notation.stats import Weapon
from bot.notation.text import fold, singulars
from bot.notation.tidy import weapon_remarks

Json = dict[str, Any]
# In order, by the format that each one reads. A format that has none is read as the next.
Upgrades = Mapping[int, Callable[[Any], None]]

# How format 2 began the mark of each thing that was spent. Any other mark was a shield's.
_RESOURCES = {"spell ": "spell", "use of ": "power", "power of ": "weapon_power", "": "shield"}


def _fight_from_2(fight: Json, round_number: int | None = None) -> None:
    """Upgrades a fight or a camp. The hidden are given the round of the fight that they wait in."""
    round_number = fight.get("round", 0) if round_number is None else round_number
    combatants, notes = fight.get("combatants", {}).values(), fight.pop("notes", {})
    away = Counter({combatant["id"]: combatant.pop("away", 0) for combatant in combatants})
    if away != Counter(member for seated in fight.get("seats", {}).values() for member in seated):
        # A count does not say which fights, so they get numbers that no channel has.
        fight["seats"] = {-place: [member] for place, member in enumerate(away.elements(), 1)}
    for combatant in combatants:
        _combatant_from_2(combatant, round_number)
        # The fight kept notes by a character's name or a monster's kind, and the room's by none.
        key = combatant["name" if combatant.get("player") else "kind"]
        combatant["notes"] = list(dict.fromkeys(notes.get(key, ())))
    fight["room_notes"] = notes.get("", ())
    for hit in fight.get("hits", ()):
        hit["riders"] = hit.pop("sting", None)
    if "wrote" in fight:
        fight["party_change"] = fight.pop("wrote")
    if fight.get("ambush"):
        _fight_from_2(fight["ambush"], round_number)


def _combatant_from_2(combatant: Json, round_number: int) -> None:
    for condition in combatant.get("conditions", ()):
        _condition_from_2(condition, round_number)
    for old, new in (("spent", "used_in_fight"), ("spent_today", "used_today")):
        if old in combatant:
            combatant[new] = [_spent_from_2(mark) for mark in combatant.pop(old)]
    combatant["casting"] = _casting_from_2(combatant)


def _condition_from_2(condition: Json, round_number: int) -> None:
    if (until := condition.pop("until", None)) is not None:
        condition["rounds_left"] = max(until - round_number, 0)
    condition["until_rest"] = condition.pop("brought", False)


def _spent_from_2(mark: str) -> Json:
    if mark.startswith("slot "):
        return {"resource": "spell", "level": int(mark.removeprefix("slot "))}
    prefix = next(filter(mark.startswith, _RESOURCES))
    return {"resource": _RESOURCES[prefix], "name": mark.removeprefix(prefix)}


def _casting_from_2(caster: Json) -> Json | None:
    """Takes the five keys of a spell under way from its caster, and returns them as one value."""
    spell, unaimed = caster.pop("spell", ""), caster.pop("unaimed", "")
    is_cast, is_told = caster.pop("spell_cast", False), caster.pop("spell_told", False)
    targets = caster.pop("spell_targets", ())
    if unaimed and (is_told or not spell):  # A camp kept only `unaimed`.
        slots = [spent for spent in caster.get("used_today", ()) if spent["resource"] == "spell"]
        stage, slot = "doubted" if targets else "unaimed", slots[-1] if slots else None
        return {
            "spell": unaimed,
            "targets": targets,
            "stage": stage,
            "is_safe": True,
            "spent": slot,
        }
    if not spell:
        return None
    stage = "aiming" if unaimed else "declared"
    if is_told:
        stage = "done" if is_cast else "lost"
    return {"spell": spell, "targets": targets, "stage": stage, "is_safe": is_cast}


def _events_from_2(events: list[Json]) -> None:
    for event in events:
        if event["type"] == "condition":
            _condition_from_2(event["condition"], event.get("round", 0))


def _fight_from_3(fight: Json) -> None:
    """Closes each party that has members to newcomers, upgrades items, and drops four keys.

    Format 3 still wrote an empty `sting` on each open hit, and `is_strict` is now an option.
    `misread` marked an edit that came from the Fix button.
    `has_rolled` does not say what a card showed, so a running fight goes on with nothing shown.
    """
    for combatant in fight.get("combatants", {}).values():
        combatant.pop("has_rolled", None)
        _items_from_3(combatant, fight.get("held", ()))
    fight.pop("is_strict", None)
    for petition in fight.get("petitions", ()):
        petition["options"].pop("misread", None)
    fight["is_closed"] = bool(fight.get("is_camp") and fight.get("combatants"))
    for hit in fight.get("hits", ()):
        hit.pop("sting", None)
    if fight.get("ambush"):
        _fight_from_3(fight["ambush"])


def _items_from_3(owner: Json, held: list[Json]) -> None:
    """Makes values of a pack's items, also in the orders that name them."""
    orders = [order for order in held if order["who"][0] == owner["id"]]
    _stats_from_3(owner["stats"])
    if owner.get("player") or owner["side"] == "Party":
        _ammunition_from_3(owner, [order for order in orders if order["type"] == "attack"])
    owner["pack"], old_pack = [], owner.get("pack", ())
    for old in old_pack:
        new = _stack_from_3(old)
        if same := next((each for each in owner["pack"] if each["item"] == new["item"]), None):
            same["count"] += new["count"]
        else:
            owner["pack"].append(new)
        for order in orders:
            if order["type"] == "use" and order["power"] == old["name"]:
                order.setdefault("item", new["item"])
    for splash in owner.get("splashes", ()):
        splash["damage"] = {"pools": [[1, 8]]}


def _stack_from_3(old: Json) -> Json:
    name, count, has_charges = old["name"], old.get("count", 1), old.get("has_charges")
    stack = item_called(name, old.get("detail", ""), count if has_charges else None)
    if (name, count) == ("sling stones", 1):  # A new character's were never counted.
        count = listed_stack(name).count
    return dict(to_builtins(stack), count=1 if has_charges else count)


def _ammunition_from_3(owner: Json, attacks: list[Json]) -> None:
    """Moves the ammunition that stood on a stat line as a weapon into the pack of format 3.

    If the pack did not count it, it is one. With no bow on the line either, it stays a weapon.
    """
    routines, pack = owner["stats"].get("routines", []), owner.setdefault("pack", [])
    chosen = None if owner.get("weapon") is None else routines[owner["weapon"]]
    taken = {kind.takes for routine in routines if (kind := weapon_in(routine[0]["name"]))}
    for routine in list(routines):
        weapon = convert(routine[0], Weapon)
        if not (weapon.row and weapon.row.category == "ammunition"):
            continue
        name = f"{weapon.name} {weapon.plus:+d}" if weapon.plus else weapon.name
        same = (each for each in pack if fold(each["name"]) in singulars(fold(name)))
        if not (old := next(same, None)):
            if weapon.kind not in taken:
                continue
            pack.append(old := {"name": name})
        old["detail"] = weapon_remarks(weapon)
        routines.remove(routine)
        for attack in attacks:
            typed = fold(attack.get("weapon", "")).partition(" (")[0]
            is_another = any(typed == fold(other[0]["name"]) for other in routines)
            spellings = fold(f" {weapon.name}s {weapon.plus:+d} {name} magic {weapon.name}")
            if typed and not is_another and f" {typed}" in spellings:
                attack["weapon"], attack["ammunition"] = "", _stack_from_3(old)["item"]
    if chosen:
        owner["weapon"] = routines.index(chosen)


def _stats_from_3(stats: Json) -> None:
    """Marks the two-handed weapons. A weapon's kind and material are filled in as it is loaded."""
    for routine in stats.get("routines", ()):
        for weapon in routine:
            if "two-handed" in implied_traits(weapon["name"]):
                weapon["traits"] = sorted({*weapon.get("traits", ()), "two-handed"})


def _sheet_from_3(sheet: Json) -> None:
    _stats_from_3(sheet["stats"])


FIGHT: Upgrades = {2: _fight_from_2, 3: _fight_from_3}
EVENTS: Upgrades = {2: _events_from_2}
SHEET: Upgrades = {3: _sheet_from_3}
