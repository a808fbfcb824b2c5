"""Quick rolls and odds. With no fight running, two stat lines meet in one that is thrown away."""

import asyncio
from typing import NamedTuple

from bot import limits
from bot.engine import commands, events
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight, Place
from bot.engine.step import step
from bot.errors import NotAllowed, Refusal, Unreadable
from bot.notation.dice import Dice
from bot.notation.statline import read_stats
from bot.notation.stats import Stats
from bot.notation.text import read_name
from bot.notation.tidy import stat_line
from bot.rules import rules_for
from bot.rules.odds import Odds, odds
from bot.service import requests
from bot.service.caller import Caller
from bot.service.combat import Combat, NoFight
from bot.service.library import Library, Sheets, find_sheet, named_sheet
from bot.service.outcome import Outcome, action_of
from bot.service.requests import Strike
from bot.service.seat import Seat

# With no hit points given, nobody can be slain, and nothing is said of what is left.
_UNCOUNTED = 10**12


class Quick:
    def __init__(self, combat: Combat, library: Library, dice: Dice) -> None:
        self._combat = combat
        self._library = library
        self._dice = dice

    async def roll(self, caller: Caller, strike: Strike) -> Outcome:
        seat, strike, remarks = await self._meeting(caller, strike)
        command = requests.attack(seat, strike).command
        _, happened = step(seat.fight, command, seat.rules, self._dice)
        for event in happened:
            if isinstance(event, events.Attacked) and event.health and event.health.secret:
                event.health = None
        action = f"Quick {action_of(command).lower()}"
        return Outcome(action, happened, seat.rules.legend, remarks=remarks)

    async def odds(self, caller: Caller, strike: Strike) -> tuple[list[Odds], str, tuple[str, ...]]:
        """The odds, the legend for them, and any remarks on the stat lines."""
        remarks: tuple[str, ...] = ()
        try:
            seat = await self._combat.seat(caller)
        except NoFight:
            seat, strike, remarks = await self._meeting(caller, strike)
        attack = supposed(seat, strike)
        return (
            await asyncio.to_thread(odds, seat.fight, seat.rules, attack),
            seat.rules.legend,
            remarks,
        )

    async def _meeting(
        self, caller: Caller, strike: Strike
    ) -> tuple[Seat, Strike, tuple[str, ...]]:
        characters = await self._library.own(caller.user_id, "character")
        bestiary = await self._library.readable(caller.user_id, "monster")
        attacker = strike.attacker or (next(iter(characters)) if len(characters) == 1 else None)
        if not isinstance(attacker, str) or not isinstance(strike.target, str):
            raise Refusal(
                "No fight is running here. Open one with /encounter start, or for a quick roll "
                "give both attacker and target, each a stat line or a saved name."
            )
        options, _ = await self._combat.options(caller)
        fight = Fight(
            "", caller.user_id, options.system, order=(Place(PARTY),), acting=PARTY, step=1
        )
        remarks: list[str] = []
        for text, role, side in (
            (attacker, "Attacker", PARTY),
            (strike.target, "Target", MONSTERS),
        ):
            remarks += _seat(fight, role, side, _fighter(text, characters, bestiary))
        seat = Seat(caller, fight, rules_for(options))
        return seat, strike._replace(attacker=(1,), target=(2,)), tuple(remarks)


def supposed(seat: Seat, strike: Strike) -> commands.Attack:
    """An attack that is only asked about, so anyone may name any attacker."""
    targets = seat.find(strike.target or "")
    if strike.attacker:
        attacker = seat.find(strike.attacker)[0]
    else:
        attacker = seat.actors(None, lambda each: each.side != targets[0].side)[0]
    is_secret = attacker.player is None and seat.rules.options.secrets == "hidden"
    if (strike.weapon or strike.situation.power) and is_secret and not seat.is_gm:
        raise NotAllowed(f"The weapons of {attacker.name} are the GM's secret. Leave weapon out.")
    ids = tuple(each.id for each in targets)
    return commands.Attack(strike.kind, (attacker.id,), ids, strike.weapon or "", strike.situation)


class _Fighter(NamedTuple):
    name: str
    stats: Stats
    secret: bool
    remark: str = ""


def _fighter(text: str, characters: Sheets, bestiary: Sheets) -> _Fighter:
    limits.STAT_LINE.check(len(text), "Leave out the description.")
    sheet = named_sheet(characters, text) or named_sheet(bestiary, text)
    if sheet is None:
        try:
            reading = read_stats(text)
        except Unreadable:
            if any(char.isdigit() for char in text):
                raise
            sheet = find_sheet(bestiary | characters, text, "monster")
        else:
            name = read_name(reading.name) if reading.name else ""
            return _Fighter(name, reading.stats, False, reading.remark)
    return _Fighter(sheet.name, sheet.stats, sheet not in characters.values())


def _seat(fight: Fight, role: str, side: str, fighter: _Fighter) -> list[str]:
    """Put a fighter in, and return the echo of its stat line."""
    name, stats = fighter.name or role, fighter.stats
    if any(each.name == name for each in fight.combatants.values()):
        name += " 2"
    combatant = Combatant(fight.new_id(), name, name, side, stats, _UNCOUNTED, _UNCOUNTED)
    if stats.hp is not None and stats.max_hp and not fighter.secret:
        combatant.hp, combatant.max_hp, combatant.player = stats.hp, stats.max_hp, fight.gm
    fight.combatants[combatant.id] = combatant
    return [] if fighter.secret else [f"{name}: {stat_line(stats)}", fighter.remark]
