"""Giving attacks the number and the damage that a block lists apart from them."""

import re
from dataclasses import replace

from bot.notation.items import implied_traits
from bot.notation.reader.attacks import BY_WEAPON, Entry, parted, weapon_damage
from bot.notation.reader.damage import DAMAGE, DICE, LASTING, read_damage
from bot.notation.reader.words import BRACKET, is_carried, pattern, singular

_JOINER = pattern(
    rf"(?P<skipped>{BRACKET}|{LASTING}|/(?:touch|hit)|\d or (?:by|as|per) weapon)"
    r"|(?P<or>,? or )|,? and |[,;/]"
)
_ROLL = pattern(
    rf"(?P<name>[a-z ]{{1,30}}:? \(?(?={DICE}))?(?P<damage>(?>{DAMAGE}))(?! levels?)\)?"
    rf"|{BY_WEAPON}"
)
_OR_BY_WEAPON = pattern(rf" or {BY_WEAPON}")
_NO_BLOW = pattern(
    r"\b(?:breath|gaze|spells?|magic|special|song|charm|hug|wail|shriek|roar|web|poison|none|nil"
    r"|below)$|^breath"
)


def read_rolls(text: str) -> list[Entry]:
    """Reads a damage field. The words of each roll, which may name an attack, are its `name`."""
    rolls = []
    for joiner, words in parted(text, _JOINER):
        words = re.sub("/(?:touch|hit)$", "", words)
        roll = Entry(words, joiner, name=words)
        if found := _ROLL.match(words):
            roll.name = (found["name"] or "").rstrip("(: ") + _OR_BY_WEAPON.sub(
                "", words[found.end() :]
            )
            if found["damage"] or found["by"]:
                damage = found["damage"]
                roll.damages = [read_damage(damage) if damage else weapon_damage(found["by"])]
        rolls.append(roll)
    return rolls


def paired(attacks: list[Entry], rolls: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Gives each attack its roll, by name or else by position. Returns the unused rolls too."""
    bare = [each for each in attacks if not each.damages]
    unnamed = _give_by_name(bare, rolls)
    blows = [each for each in bare if not is_no_blow(each)] or [each for each in bare if each.name]
    dice = [each for each in unnamed if each.damages]
    is_either = len(blows) == 1 and any(each.joiner == "or" for each in dice[1:])
    if len(dice) == sum(each.count or 1 for each in blows) > len(blows) and not is_either:
        # There is a roll for each single blow, as in `2 claws, bite` and `1d4/1d4/1d8`.
        singles = {blow: [_single(blow, at) for at in range(blow.count or 1)] for blow in blows}
        attacks = [single for each in attacks for single in singles.get(each, [each])]
        blows = [single for each in singles.values() for single in each]
    own = dice if len(dice) >= len(blows) else unnamed
    are_choices = all(each.joiner == "or" and each.is_known for each in blows[1:])
    if len(own) == 1 and (are_choices or "each" in own[0].name):
        own = own * len(blows)
    for attack, roll in zip(blows, own, strict=False):
        _give(attack, roll, roll.name)
    return attacks, [each.text for each in unnamed if each not in own[: len(blows)]]


def _give_by_name(bare: list[Entry], rolls: list[Entry]) -> list[Entry]:
    """Gives each roll that names an attack to it, which then leaves `bare`. Returns the others."""
    names = {attack: set(map(singular, re.split("[ -]", attack.name.lower()))) for attack in bare}
    unnamed = []
    for before, roll in zip([None, *rolls], rolls, strict=False):
        words = {singular(word): word for word in re.findall(r"[^\W\d]+", roll.name.lower())}
        owner = max(bare, key=lambda attack: len(names[attack] & words.keys()), default=None)
        if not (owner and (shared := names[owner] & words.keys())):
            unnamed.append(roll)
            continue
        bare.remove(owner)
        named = {"per", *(words[each] for each in shared)}
        rest = " ".join(word for word in roll.name.split() if word.lower().strip("()") not in named)
        is_second_name = roll.joiner == "or" and not (rest or roll.damages or is_no_blow(owner))
        _give(owner, before if before and is_second_name and owner.is_known else roll, rest)
    return unnamed


def counted(entries: list[Entry]) -> tuple[list[Entry], list[str]]:
    """Settles each bare number. In `2 attacks, claw, bite` it counts the others and adds none."""
    totals = [each for each in entries if each.count and not (each.name or each.damages)]
    attacks = [each for each in entries if each not in totals]
    blows = [each for each in attacks if not is_no_blow(each)]
    if not (totals and blows):
        return entries, []
    first = routines_of(blows)[0]
    first = [each for each in first if "missile" not in implied_traits(each.name)] or first
    total = totals[0].count or 0
    short = total - sum(max(each.count or 1, len(each.damages)) for each in first)
    uncounted = [each for each in first if not each.count and (each.is_plural or [each] == first)]
    if short > 0 and len(uncounted) == 1:
        uncounted[0].count, short = 1 + short, 0
    is_whole = short in (0, len(attacks) - len(blows))
    if len(first) > 1 and all(is_carried(each.name) and not each.is_listed for each in first):
        is_whole = total == 1  # These are choices, so a greater number belongs to none of them.
    is_whole &= not (totals[0].remarks or totals[0].plus or totals[0].to_hit)
    return attacks, [each.text for each in (totals[1:] if is_whole else totals)]


def with_shared_damage(entries: list[Entry]) -> list[Entry]:
    """Settles `bite, 1d8`, `1d8 bite`, `1 tusk/bite` and `fist or weapon (2d8)`."""
    attacks = entries[:1]
    for entry in entries[1:]:
        last = attacks[-1]
        if last.is_bare and entry.damages and not entry.name and entry.joiner != "or":
            attacks[-1] = replace(
                entry,
                name=last.name,
                joiner=last.joiner,
                count=last.count or entry.count,
                plus=last.plus,
                magic=last.magic,
                traits=last.traits | entry.traits,
            )
        elif last.damages and not last.name and entry.is_bare and entry.joiner == " ":
            attacks[-1] = replace(
                entry,
                joiner=last.joiner,
                damages=last.damages,
                count=entry.count or last.count,
                remarks=last.remarks,
            )
        elif (
            last.is_bare
            and (last.count, entry.joiner, entry.count) == (1, "/", None)
            and len(entry.damages) < 2
            and not is_no_blow(entry)
        ):
            attacks[-1] = replace(entry, name=f"{last.name}-{entry.name}", joiner=last.joiner)
        else:
            is_choice = entry.is_listed and entry.joiner == "or" and not entry.count
            if last.is_bare and is_choice and not is_no_blow(last):
                last.damages = entry.damages
            attacks.append(entry)
    for routine in routines_of(attacks):
        _share_last_damage([each for each in routine if each.name])
    return attacks


def _share_last_damage(routine: list[Entry]) -> None:
    """Settles `claw/claw/bite 1d4/1d4/1d8` and `claw/bite 1d6 each`."""
    if len(routine) < 2 or any(each.damages for each in routine[:-1]):
        return
    last = routine[-1]
    rolls = last.damages * len(routine) if last.is_shared and not last.count else last.damages
    counts = [each.count or 1 for each in routine]
    if len(rolls) == len(routine):
        counts = [1] * len(routine)
    if len(rolls) == sum(counts):
        for attack, count in zip(routine, counts, strict=True):
            attack.damages, rolls = rolls[:count], rolls[count:]


def routines_of(entries: list[Entry]) -> list[list[Entry]]:
    """Parts a list at each `or`."""
    routines: list[list[Entry]] = []
    for entry in entries:
        if entry.joiner == "or" or not routines:
            routines.append([])
        routines[-1].append(entry)
    return routines


def is_no_blow(entry: Entry) -> bool:
    """Is it something that books list among the attacks, though it takes no attack roll?"""
    is_unread = not (entry.name or entry.count or entry.damages)
    return is_unread or (entry.is_listed and bool(_NO_BLOW.search(entry.name)))


def _single(attack: Entry, place: int) -> Entry:
    name = singular(attack.name) if (attack.count or 1) > 1 else attack.name
    return replace(
        attack,
        name=name,
        count=1,
        joiner="" if place else attack.joiner,
        traits=set(attack.traits),
        remarks=list(attack.remarks),
    )


def _give(attack: Entry, roll: Entry, words: str) -> None:
    attack.damages = roll.damages
    attack.add_remark(words.strip(" /"))
