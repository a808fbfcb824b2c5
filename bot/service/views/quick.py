"""Quick rolls and odds. With no fight running, two stat lines meet in one that is thrown away."""

import asyncio
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight, Place
from bot.engine.step import execute
from bot.errors import NotAllowed, Refusal, Unreadable
from bot.notation.dice import Dice
from bot.notation.stats import Stats
from bot.notation.text import read_name
from bot.notation.tidy import stat_line
from bot.rules import rules_for
from bot.rules.odds import Odds, odds
from bot.service.access import Access, NoFight
from bot.service.caller import Caller
from bot.service.library import Library, Sheets, block, find_sheet, named_sheet
from bot.service.requests.acting import Attack
from bot.service.views.lookup import Lookup
from bot.service.views.secrets import Reader
from bot.service.write.report import Report, action_of

# With no hit points given, nobody can be slain, and nothing is said of what is left.
_UNCOUNTED = 10**12


class Quick:
    def __init__(self, lookup: Lookup, library: Library, dice: Dice) -> None:
        self._lookup = lookup
        self._library = library
        self._dice = dice

    async def roll(self, caller: Caller, strike: Attack) -> Report:
        access, strike, remarks = await self._meeting(caller, strike)
        command = strike.resolve(access).command
        _, happened = execute(access.fight, command, access.rules, self._dice)
        for event in happened:
            if isinstance(event, events.Attacked) and event.health and event.health.secret:
                event.health = None
        action = f"Quick {action_of(command).lower()}"
        return Report(action, happened, access.rules, remarks=remarks)

    async def reaction(self, caller: Caller, modifier: int) -> Report:
        """For a GM with no fight or party here. Nothing is stored."""
        rules = await self._lookup.rules(caller)
        _, happened = execute(
            Fight("", caller.user_id, rules.name), commands.React(modifier), rules, self._dice
        )
        return Report("Reaction", [], rules, happened)

    async def odds(
        self, caller: Caller, strike: Attack
    ) -> tuple[list[Odds], RuleSet, tuple[str, ...]]:
        """The odds, the rules that they are under, and any remarks on the stat lines."""
        remarks: tuple[str, ...] = ()
        try:
            access = await self._lookup.access(caller)
        except NoFight:
            access, strike, remarks = await self._meeting(caller, strike)
        attack = supposed(access, strike)
        return (
            await asyncio.to_thread(odds, _without_specials(access), access.rules, attack),
            access.rules,
            remarks,
        )

    async def _meeting(
        self, caller: Caller, strike: Attack
    ) -> tuple[Access, Attack, tuple[str, ...]]:
        characters = await self._library.own(caller.user_id, "character")
        bestiary = await self._library.readable(caller.user_id, "monster")
        attacker = strike.attacker or (next(iter(characters)) if len(characters) == 1 else None)
        if not isinstance(attacker, str) or not isinstance(strike.target, str):
            raise Refusal(
                "No fight is running here. Open one with /encounter start, or for a quick roll "
                "give both attacker and target, each a stat line or a saved name."
            )
        options = await self._lookup.options(caller)
        fight = Fight(
            "", caller.user_id, options.system, order=(Place(PARTY),), acting=PARTY, step=1
        )
        rules, remarks = rules_for(options), list[str]()
        for text, role, side in (
            (attacker, "Attacker", PARTY),
            (strike.target, "Target", MONSTERS),
        ):
            remarks += _enter(fight, role, side, _fighter(text, characters, bestiary, rules))
        access = Access(caller, fight, rules)
        return access, strike._replace(attacker=(1,), target=(2,)), tuple(remarks)


def _without_specials(access: Access) -> Fight:
    """A player's odds must not tell what a hidden monster can do, or is proof against."""
    fight, reader = (
        access.fight.copy(),
        Reader.of(access.fight, access.rules.options, access.caller.user_id),
    )
    for each in fight.combatants.values():
        if not reader.knows(each):
            routines = tuple(
                tuple(replace(w, riders=()) for w in one) for one in each.stats.routines
            )
            plain: dict[str, Any] = {
                "harmed_only_by": (),
                "immune": (),
                "half_damage": (),
                "undead": False,
            }
            each.stats = replace(each.stats, routines=routines, **plain)
    return fight


def supposed(access: Access, strike: Attack) -> commands.Attack:
    """An attack that is only asked about, so anyone may name any attacker."""
    targets = access.find(strike.target or "")
    if strike.attacker:
        attacker = access.find(strike.attacker)[0]
    else:
        attacker = access.actors(None, lambda each: each.side != targets[0].side)[0]
    is_secret = attacker.player is None and access.rules.options.secrets == "hidden"
    if (strike.weapon or strike.situation.power) and is_secret and not access.is_gm:
        raise NotAllowed(f"The weapons of {attacker.name} are the GM's secret. Leave weapon out.")
    ids = tuple(each.id for each in targets)
    return commands.Attack(strike.kind, (attacker.id,), ids, strike.weapon or "", strike.situation)


class _Fighter(NamedTuple):
    name: str
    stats: Stats
    secret: bool
    remark: str = ""


def _fighter(text: str, characters: Sheets, bestiary: Sheets, rules: RuleSet) -> _Fighter:
    limits.BLOCK.check(len(text), "Leave out the description.")
    sheet = named_sheet(characters, text) or named_sheet(bestiary, text)
    if sheet is None:
        try:
            reading = block(text, rules).reading()
        except Unreadable:
            if any(char.isdigit() for char in text):
                raise
            sheet = find_sheet(bestiary | characters, text, "monster")
        else:
            name = read_name(reading.name) if reading.name else ""
            return _Fighter(name, reading.stats, False, reading.remark)
    return _Fighter(sheet.name, sheet.stats, sheet not in characters.values())


def _enter(fight: Fight, role: str, side: str, fighter: _Fighter) -> list[str]:
    """Put a fighter in, and return the echo of its stat line."""
    name, stats = fighter.name or role, fighter.stats
    if any(each.name == name for each in fight.combatants.values()):
        name += " 2"
    combatant = Combatant(fight.new_id(), name, name, side, stats, _UNCOUNTED, _UNCOUNTED)
    if stats.hp is not None and stats.max_hp and not fighter.secret:
        combatant.hp, combatant.max_hp, combatant.player = stats.hp, stats.max_hp, fight.gm
    fight.combatants[combatant.id] = combatant
    return [] if fighter.secret else [f"{name}: {stat_line(stats)}", fighter.remark]
