"""The engine's door: one command in, the next state and its events out."""

from collections.abc import Callable
from typing import Any

from bot.engine import commands, effects, encounter, orders, roster, rounds, shields
from bot.engine.events import AnyEvent
from bot.engine.play import Play
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice

_HANDLERS: dict[type[commands.Command], Callable[[Play, Any], None]] = {
    commands.Start: encounter.start,
    commands.HandOver: encounter.hand_over,
    commands.End: encounter.end,
    commands.Add: roster.add,
    commands.Edit: roster.edit,
    commands.Remove: roster.remove,
    commands.Initiative: rounds.roll_initiative,
    commands.Next: rounds.next_step,
    commands.Attack: orders.give,
    commands.Retreat: orders.give,
    commands.Cast: orders.give,
    commands.AllAttack: orders.all_attack,
    commands.Parry: orders.parry,
    commands.Cancel: orders.cancel,
    commands.Shield: shields.shield,
    commands.ChangeHp: effects.change_hp,
    commands.AddCondition: effects.add_condition,
    commands.RemoveCondition: effects.remove_condition,
}


def step(
    fight: Fight | None, command: commands.Command, rules: RuleSet, dice: Dice
) -> tuple[Fight, list[AnyEvent]]:
    """`fight` is never changed, so a `Refusal` leaves nothing behind."""
    if isinstance(command, commands.Start):
        fight = Fight(command.title, command.gm, command.system)
    elif fight is None or fight.ended:
        raise AgainstTheRules("No fight is running here. Open one with /encounter start.")
    play = Play(fight.copy(), rules, dice)
    apply(play, command)
    rounds.seat_latecomers(play.fight)
    return play.fight, play.events


def apply(play: Play, command: commands.Command) -> None:
    """The step itself, in place, for a caller that owns its fight and can throw it away."""
    _HANDLERS[type(command)](play, command)


def restore(earlier: Fight, present: Fight) -> Fight:
    """An earlier state, for undo. Ids are never reused, so no old button finds a new owner."""
    fight = earlier.copy()
    fight.last_id = present.last_id
    return fight
