"""What is asked of a stunt: trying one, and the GM's ruling on it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.engine import commands, events
from bot.engine.commands import DecidedBy, Ids
from bot.engine.conditions import KNOWN, Condition, with_modifiers
from bot.engine.events import AnyEvent
from bot.engine.ruleset import RuleSet
from bot.errors import UnknownName, Unreadable
from bot.notation.consequences import Consequences, read_consequences
from bot.notation.modifiers import modifier_text
from bot.notation.stats import Effect, Hazard
from bot.notation.text import fold, nearest, one_line, visible
from bot.service.access import Access, NoFight, Who
from bot.service.requests.request import (
    Aftermath,
    DoneBy,
    Request,
    Resolved,
    Scope,
    Secrecy,
    ids,
    with_names,
)

# These modifiers count only in some systems, or only if they are large.
_BY_SYSTEM = ("attack", "attackers", "prowess", "advantage", "heart")


@dataclass(frozen=True)
class Try(Request):
    action = "Stunt"
    scope = Scope.EITHER
    secrecy = Secrecy.IN_AN_ORDER
    the_hidden = DoneBy("who")
    waits_as = None  # Nothing comes of it but by the GM's ruling.

    what: str
    target: Who | None = None
    who: Who | None = None

    def resolve(self, access: Access) -> Resolved:
        if access.fight.is_camp:
            return Resolved(self._between_fights(access))
        actors = access.actors(self.who, lambda actor: actor.able)
        return Resolved(commands.Try(ids(actors), _read_words(self.what), self._targets(access)))

    def alone(self) -> events.Tried:
        """Returns what is posted where there is no party, and so nobody to look a name up among."""
        names = (_read_words(str(self.who)),) if self.who else ()
        return events.Tried(names, self._words_and_target())

    def _between_fights(self, access: Access) -> commands.Try:
        """Returns a stunt that is only posted, and so may be nobody's, or aimed at a door."""
        if not access.has_a_part:  # A passer-by's words stay out of the party's log.
            raise NoFight
        is_a_player = any(each.player == access.caller.user_id for each in access.mine())
        who = (
            ids(access.actors(self.who, lambda own: own.player)) if self.who or is_a_player else ()
        )
        with suppress(UnknownName):
            return commands.Try(who, _read_words(self.what), self._targets(access))
        return commands.Try(who, self._words_and_target())

    def _words_and_target(self) -> str:
        return _read_words(f"{self.what} ({self.target})" if self.target else self.what)

    def _targets(self, access: Access) -> Ids:
        if not self.target:
            return ()
        if isinstance(self.target, str) and fold(self.target).startswith("the "):
            with suppress(UnknownName):  # The word may be part of a name.
                return ids(access.find(self.target))
            return ids(access.find(fold(self.target).removeprefix("the ")))
        return ids(access.find(self.target))


@dataclass(frozen=True)
class Rule(Request):
    action = "Ruling"
    scope = Scope.FIGHT
    secrecy = Secrecy.NEVER
    the_hidden = None
    waits_as = None

    stunt: int
    by: DecidedBy
    follows: str = ""
    save: Hazard | None = None
    ability: str = ""

    def resolve(self, access: Access) -> Resolved:
        require_referee(access)
        follows = Consequences() if self.by == "fails" else read_consequences(self.follows)
        at_once = replace(follows.at_once, save=self.save or follows.at_once.save)
        if at_once.half and not at_once.save:
            raise Unreadable("Only a save can halve the damage. Pick one, or leave out “half”.")
        command = commands.Rule(
            self.stunt, self.by, follows._replace(at_once=at_once), self.ability
        )
        remarks = (remark for each in follows.conditions for remark in _doubts(each, access.rules))
        return Resolved(command, tuple(remarks))

    def undo_label(self, aftermath: Aftermath) -> str:
        verdict = next(each for each in aftermath.public if isinstance(each, events.Ruled))
        return with_names(self.action, verdict.names)

    def for_the_gm(self, aftermath: Aftermath) -> list[AnyEvent]:
        """Adds the dice of a check by the GM's own, which the table is not shown."""
        checks = [each for each in aftermath.secret if isinstance(each, events.Checked)]
        return [*checks, *super().for_the_gm(aftermath)]


def require_referee(access: Access) -> None:
    access.require_gm("rule on a stunt", "It waits for them.")


def _read_words(typed: str) -> str:
    words = one_line(typed)
    if not visible(words):
        raise Unreadable("Say what you try, such as: kick the brazier at the orcs.")
    limits.STUNT.check(len(words), "Say it in fewer words.")
    return words


def _doubts(effect: Effect, rules: RuleSet) -> Iterator[str]:
    """Yields a remark on each part of a condition that looks as if it were played, and is not."""
    name = effect.condition
    if name not in KNOWN and not effect.has_modifiers:
        near = [known for word in name.split() for known in nearest(word, KNOWN, cutoff=0.85)]
        advice = f"Did you mean {near[0]}?" if near else "It changes no roll."
        yield f"“{name}” is only a note. {advice}"
    for quality, amount in effect.modifiers:
        numbers = rules.condition_effects(with_modifiers(Condition(name), {quality: amount}))
        if quality in _BY_SYSTEM and not any(each.value for each in numbers):
            yield f"In {rules.name}, {modifier_text(quality, amount)} changes no roll."
