"""What is asked of a party in the dungeon: turns, light, checks and blind rolls."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import commands, events
from bot.engine.dungeon.checks import BLIND, chance_of, is_follower, why_not
from bot.engine.events import AnyEvent
from bot.engine.play import require_able
from bot.engine.state import Combatant
from bot.errors import AgainstTheRules, NotAllowed, Refusal
from bot.notation.checks import LOYALTY, SKILLS, PlainChance, read_check
from bot.notation.formula.rolls import Expression
from bot.notation.random_tables.table import RandomTable
from bot.notation.stats import ABILITIES
from bot.notation.text import listed
from bot.service.access import Access, Who
from bot.service.library import library_owners
from bot.service.names import Names
from bot.service.requests.request import Aftermath, Request, Resolved, Scope, Secrecy, ids

ROLLED_OPENLY = "There is no GM here, so it is rolled openly."


@dataclass(frozen=True)
class Explore(Request):
    action = "Exploring"
    scope = Scope.PARTY
    secrecy = Secrecy.ALWAYS
    the_hidden = None
    waits_as = None

    turns: int | None = None
    who: str | None = None
    wanderers: str | None = None
    listed: commands.Wanderers | None = None  # `wanderers` as the stock has read it.
    remarks: tuple[str, ...] = ()  # What the GM should know of that reading.
    refusal: Refusal | None = None  # Why they could not be read for this party.

    def resolve(self, access: Access) -> Resolved:
        """Returns the command to explore. With no options it sets out, or lets one turn pass."""
        access.require_gm("keep the turns")
        _require_no_fight(access)
        if self.refusal:
            raise self.refusal
        is_bare = access.fight.expedition and not (self.who or self.wanderers)
        turns = (1 if is_bare else 0) if self.turns is None else self.turns
        along = None
        if self.who:
            everyone = Names(
                replace(access.fight, expedition=None)
            )  # This finds those at home too.
            along = ids(everyone.find(self.who))
        has_rows = self.listed and self.listed.table.rows
        owners = library_owners(access.fight, access.caller.user_id) if has_rows else ()
        return Resolved(commands.Explore(turns, along, self.listed, owners), self.remarks)

    def undo_label(self, aftermath: Aftermath) -> str:
        if not aftermath.before.expedition:
            return "Setting out"
        for event in aftermath.public:
            if isinstance(event, events.TurnsPassed):
                first = event.turn - event.turns + 1
                return f"Turn {first}" if event.turns == 1 else f"Turns {first} to {event.turn}"
        return "A change to the expedition"

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        """Returns the wanderers and the checks for them, since the party's card tells the rest."""
        return [event for event in aftermath.happened if event.hidden]


@dataclass(frozen=True)
class NextTurn(Explore):
    """The button that lets one turn pass. It never sets out afresh."""

    turns: int | None = 1

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("keep the turns")
        if not access.fight.expedition:
            raise AgainstTheRules("The party has come home. /party explore sets out again.")
        return super().resolve(access)


@dataclass(frozen=True)
class Light(Request):
    action = "Light"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        """Returns the command to take a light from the user's own packs, or for the GM anyone's."""
        access.require_a_part()
        everyone = access.fight.combatants.values()
        return Resolved(commands.Light(ids(everyone if access.is_gm else access.mine())))


@dataclass(frozen=True)
class Return(Request):
    action = "Return"
    scope = Scope.PARTY
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    def resolve(self, access: Access) -> Resolved:
        access.require_gm("end the expedition")
        return Resolved(commands.Return())


def _require_no_fight(access: Access) -> None:
    """Refuses if the party is fighting in this channel, or if all of it is fighting anywhere.

    Time goes on for a party that has split.
    """
    camp = access.fight
    along = [each for each in camp.combatants.values() if each.able and camp.goes_along(each)]
    if access.caller.channel_id in camp.seats or (along and all(map(camp.fights_of, along))):
        raise AgainstTheRules(
            "The party is in a fight, which takes a turn by itself. End it first."
        )


class NoGm(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "A blind roll is for a GM's eyes, and there is no GM here. Roll it openly, or have "
            "one open a party with /party start."
        )


@dataclass(frozen=True)
class Check(Request):
    action = "Check"
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    what: str
    who: Who | None = None
    bonus: int = 0
    scope: Scope = Scope.EITHER

    def resolve(self, access: Access) -> Resolved:
        what = read_check(self.what)
        if self.who:
            named = access.own(self.who, lambda combatant: _is_here(access, combatant))
        else:
            named = _likeliest(access, what)
        able = [each for each in named if _can_try(each, what)]
        if named and not able:
            _refuse(access, named[0], str(what))
        remarks = []
        # The GM's combatants go unlisted, since to say that one can't try would tell of its stats.
        if left_out := [each.name for each in named if each.player and each not in able]:
            remarks.append(f"Can't try that: {listed(left_out)}.")
        if what in BLIND and not access.fight.has_a_gm:
            remarks.append(ROLLED_OPENLY)
        return Resolved(commands.Check(ids(able), what, self.bonus), tuple(remarks))

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        return [event for event in aftermath.happened if event not in aftermath.public]


@dataclass(frozen=True)
class RollBlind(Request):
    action = "Blind roll"
    scope = Scope.EITHER
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    expression: Expression
    table: RandomTable | None = None

    def resolve(self, access: Access) -> Resolved:
        if not access.fight.has_a_gm:
            raise NoGm
        roller = ids(played_by_caller(access)[:1])
        command = commands.RollBlind(roller, self.expression, self.table)
        return Resolved(command, tuple(self.expression.hints))

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        return [event for event in aftermath.happened if event not in aftermath.public]


def played_by_caller(access: Access) -> list[Combatant]:
    """Returns the caller's characters, without the GM's monsters, and only those here if any are.

    The able come first, and characters before their hirelings.
    """
    found = [each for each in access.mine() if each.player]
    here = [each for each in found if _is_here(access, each)] or found
    return sorted(here, key=lambda character: (not character.able, character.stats.hireling))


def _is_here(access: Access, combatant: Combatant) -> bool:
    """Is the combatant neither out of the fight, nor at home while the party explores?"""
    is_at_home = access.fight.is_camp and not access.fight.goes_along(combatant)
    return not (combatant.out or is_at_home)


def _likeliest(access: Access, what: str | PlainChance) -> list[Combatant]:
    """Returns the first of the user's characters that the check suits, or else the first of all.

    A plain chance needs nobody.
    """
    mine = played_by_caller(access)
    if isinstance(what, PlainChance):
        mine = list(filter(access.fight.goes_along, mine))
    if mine or isinstance(what, PlainChance):
        suited = [each for each in mine if _can_try(each, what)]
        if what == LOYALTY:
            suited.sort(key=lambda character: not is_follower(character.stats))
        return (suited or mine)[:1]
    if access.is_gm:
        raise NotAllowed("Name who makes the check: a character, or a group such as Party.")
    raise NotAllowed(
        f"You have nobody in {access.fight.called}. Press Join, or use /encounter join."
    )


def _can_try(combatant: Combatant, what: str | PlainChance) -> bool:
    """Can it try the check? A skill needs it able, but even the helpless may roll under CON."""
    return chance_of(what, combatant.stats) is not None and (combatant.able or what not in SKILLS)


def _refuse(access: Access, combatant: Combatant, what: str) -> None:
    if chance_of(what, combatant.stats):
        require_able(combatant)
    words = why_not(what, combatant.name)
    everyone = access.fight.combatants.values()
    known = [each for each in everyone if each.player or access.is_gm]
    others = [each.name for each in known if _can_try(each, what)]
    if others and what not in ABILITIES:
        words += f" {listed(others[:10])} can."
    raise AgainstTheRules(words)
