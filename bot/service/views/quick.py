"""Quick rolls and odds. With no fight running, two stat lines meet in one that is thrown away."""

import dataclasses
from itertools import cycle
from typing import NamedTuple

from bot import limits
from bot.engine import commands, events
from bot.engine.ruleset import RuleSet
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight, Place
from bot.engine.step import step
from bot.errors import AgainstTheRules, NotAllowed, Refusal, Unreadable
from bot.notation.dice import Dice
from bot.notation.expression import Term, roll_amount
from bot.notation.meeting import counted
from bot.notation.sheet import Sheet
from bot.notation.statline import Reading, split_name
from bot.notation.stats import Stats
from bot.notation.text import one_line, read_name
from bot.rules import rules_for
from bot.rules.odds import Odds, odds
from bot.service.access import Access, NoFight
from bot.service.caller import Caller
from bot.service.lanes import in_lane
from bot.service.library import Library, Sheets, block, find_sheet, named_sheet
from bot.service.requests.ambush import as_if_revealed
from bot.service.requests.combat import Attack, Shield
from bot.service.requests.request import ids
from bot.service.views.combat import ShieldOffer, shield_offers
from bot.service.views.known import Known
from bot.service.views.lookup import Lookup
from bot.service.views.secrets import Audience
from bot.service.write.report import Report

# With no hit points given, nobody can be slain, and nothing is said of what is left.
_UNCOUNTED = 10**12


class Quick:
    def __init__(self, lookup: Lookup, library: Library, dice: Dice) -> None:
        self._lookup = lookup
        self._library = library
        self._dice = dice

    async def roll(
        self, caller: Caller, strike: Attack
    ) -> tuple[Report, Access, list[ShieldOffer]]:
        """Rolls an attack outside any fight, and stores nothing.

        Returns the report, the unstored fight in which a shield could still answer a hit, and the
        shields of saved monsters, which are for the caller alone.
        """
        access, strike, remarks, secret = await self._meeting(caller, strike)
        fight, targets = access.fight, access.fight.members(MONSTERS)
        if strike.kind == "melee" and len(targets) > len(attackers := fight.members(PARTY)):
            # Everyone is in the melee, so that one fighter against three rolls against each.
            for target, attacker in zip(targets, cycle(attackers)):
                fight.engage(target, attacker)
            strike = dataclasses.replace(strike, target=None)
        report, after = self._run(access, strike)
        report.remarks = remarks
        private = [offer for offer in report.shields if offer.victim in secret]
        report.shields = [offer for offer in report.shields if offer not in private]
        return report, after, private

    def shield(self, access: Access, hit: int) -> tuple[Report, Access]:
        return self._run(access, Shield(None, str(hit)))

    def _run(self, access: Access, request: Attack | Shield) -> tuple[Report, Access]:
        command = request.resolve(access).command
        fight, happened = step(access.fight, command, access.rules, self._dice)
        for event in happened:
            is_told = isinstance(event, events.Attacked | events.Shielded)
            if is_told and event.health and event.health.secret:  # type: ignore[union-attr]
                event.health = None  # type: ignore[union-attr]
        shown = Audience(sees_all=False).events(happened)
        report = Report(f"Quick {request.action.lower()}", shown, access.rules)
        if isinstance(command, commands.Attack):
            report.shields = shield_offers(fight, access.rules, fight.hits, Audience(sees_all=True))
        return report, Access(access.caller, fight, access.rules)

    async def reaction(self, caller: Caller, modifier: int) -> Report:
        """Rolls a reaction for a GM with no fight or party here, and stores nothing."""
        rules = await self._lookup.rules(caller)
        _, happened = step(
            Fight("", caller.user_id, rules.name), commands.React(modifier), rules, self._dice
        )
        return Report("Reaction", [], rules, happened)

    async def odds(
        self, caller: Caller, strike: Attack
    ) -> tuple[list[Odds], RuleSet, tuple[str, ...]]:
        """Returns an attack's odds, the rules that they are under, and any remarks on them."""
        remarks: tuple[str, ...] = ()
        try:
            access = await self._lookup.access(caller)
        except NoFight:
            access, strike, remarks, _ = await self._meeting(caller, strike)
        access, strike = as_if_revealed(access, strike)
        attack, known = supposed(access, strike), Known(access)
        fight = known.fight
        if (
            strike.attacker
            and len(group := access.find(strike.attacker, lambda attacker: attacker.able)) > 1
        ):
            remarks += (f"{group[0].name} stands for the group of attackers.",)
        if len(attack.targets) > 1:
            remarks += (
                f"{fight.combatants[attack.targets[0]].name} stands for the group of targets.",
            )
        found = await in_lane("odds", odds, fight, access.rules, attack)
        unknown = {each.name for each in known.secret.values()}
        found = [
            pairing._replace(
                is_vague=pairing.attacker in unknown, may_be_proof=pairing.defender in unknown
            )
            for pairing in found
        ]
        return found, access.rules, remarks + known.remarks(attack)

    async def _meeting(
        self, caller: Caller, strike: Attack
    ) -> tuple[Access, Attack, tuple[str, ...], set[str]]:
        """Returns a new fight, its attack, its remarks, and the names of the secret in it."""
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
        rules, remarks, secret = rules_for(options), list[str](), set[str]()
        for text, role, side in (
            (attacker, "Attacker", PARTY),
            (strike.target, "Target", MONSTERS),
        ):
            fighter, copies = _group(text, characters, bestiary, rules, self._dice)
            remarks += _enter(fight, role, side, fighter, copies, rules)
            if fighter.secret:
                secret |= {each.name for each in fight.members(side)}
        access = Access(caller, fight, rules)
        return (
            access,
            dataclasses.replace(
                strike, attacker=ids(fight.members(PARTY)), target=ids(fight.members(MONSTERS))
            ),
            tuple(remarks),
            secret,
        )


def supposed(access: Access, strike: Attack) -> commands.Attack:
    """Returns an attack that is only asked about, so anyone may name any attacker for it."""
    targets = access.find(strike.target or "")
    if strike.attacker:
        attacker = access.find(strike.attacker, lambda combatant: combatant.able)[0]
    else:
        attacker = access.actors(None, lambda combatant: combatant.side != targets[0].side)[0]
        if access.is_gm and attacker.side == targets[0].side:
            raise AgainstTheRules(f"Say who attacks {targets[0].name}, with attacker.")
    if not attacker.able:
        why = attacker.out or attacker.helpless
        raise AgainstTheRules(f"{attacker.name} can't attack ({why}), so there are no odds.")
    is_secret = attacker.player is None and access.rules.options.secrets == "hidden"
    if (strike.weapon or strike.situation.power) and is_secret and not access.is_gm:
        raise NotAllowed(f"The weapons of {attacker.name} are the GM's secret. Leave weapon out.")
    ids = tuple(each.id for each in targets)
    weapon, ammunition = strike.arms(attacker)
    return commands.Attack(
        strike.kind, (attacker.id,), ids, weapon, strike.situation, ammunition=ammunition
    )


class _Fighter(NamedTuple):
    name: str
    stats: Stats
    secret: bool
    remark: str = ""


def typed_fighter(
    text: str, characters: Sheets, bestiary: Sheets, rules: RuleSet
) -> tuple[Reading, Term | None] | None:
    """Returns a fighter's reading and its count, or None if it is given by a saved name."""
    text, count = _uncounted(text, characters, bestiary)
    found = _sheet_or_reading(text, characters, bestiary, rules)
    return (found, count) if isinstance(found, Reading) else None


def _group(
    text: str, characters: Sheets, bestiary: Sheets, rules: RuleSet, dice: Dice
) -> tuple[_Fighter, int]:
    """Reads a fighter and how many of it there are, as in `3 orcs` or `3 Assassins: HD 2`."""
    text, count = _uncounted(text, characters, bestiary)
    copies = max(roll_amount(count, dice).total, 1) if count else 1
    limits.COMBATANTS.check(2 * copies, "Use fewer.")
    found = _sheet_or_reading(text, characters, bestiary, rules)
    if isinstance(found, Sheet):
        return _Fighter(found.name, found.stats, found not in characters.values()), copies
    name = read_name(found.name) if found.name else ""
    return _Fighter(name, found.stats, False, found.remark), copies


def _uncounted(text: str, characters: Sheets, bestiary: Sheets) -> tuple[str, Term | None]:
    """Parts a fighter from its count. The 4 of `4 HD` is no count."""
    name, count = counted(one_line(text[: limits.BLOCK.most + 1]))
    if (
        not count
        or named_sheet(characters | bestiary, text)
        or not (named_sheet(bestiary, name) or split_name(name)[0])
    ):
        return text, None
    return name, count


def _sheet_or_reading(
    text: str, characters: Sheets, bestiary: Sheets, rules: RuleSet
) -> Sheet | Reading:
    limits.BLOCK.check(len(text), "Leave out the description.")
    if sheet := named_sheet(characters, text) or named_sheet(bestiary, text):
        return sheet
    try:
        return block(text, rules).reading()
    except Unreadable:
        if any(char.isdigit() for char in text):
            raise
        return find_sheet(bestiary | characters, text, "monster")


def _enter(
    fight: Fight, role: str, side: str, fighter: _Fighter, copies: int, rules: RuleSet
) -> list[str]:
    """Puts copies of a fighter into the fight, and returns the echo of their stat line."""
    kind, stats = fighter.name or role, fighter.stats
    taken = sum(each.kind == kind for each in fight.combatants.values())
    for number in range(taken + 1, taken + copies + 1):
        name = f"{kind} {number}" if taken or copies > 1 else kind
        combatant = Combatant(fight.new_id(), name, kind, side, stats, _UNCOUNTED, _UNCOUNTED)
        if stats.hp is not None and stats.max_hp and not fighter.secret:
            combatant.hp, combatant.max_hp, combatant.player = stats.hp, stats.max_hp, fight.gm
        fight.combatants[combatant.id] = combatant
    shown = kind if copies > 1 else name
    return [] if fighter.secret else [f"{shown}: {rules.line(stats)}", fighter.remark]
