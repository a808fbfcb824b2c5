"""The way into the engine: one command in, the next state and its events out."""

from typing import assert_never

from bot.engine import commands
from bot.engine.actions import (
    camp,
    effects,
    encounter,
    morale,
    orders,
    roster,
    rounds,
    shields,
    spells,
)
from bot.engine.actions.play import Play
from bot.engine.commands import AnyCommand
from bot.engine.events import AnyEvent
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice


def execute(
    fight: Fight | None, command: AnyCommand, rules: RuleSet, dice: Dice
) -> tuple[Fight, list[AnyEvent]]:
    """`fight` is never changed, so a `Refusal` leaves nothing behind."""
    if isinstance(command, commands.Start):
        fight = Fight(command.title, command.gm, command.system)
    elif fight is None or fight.ended:
        raise AgainstTheRules("No fight is running here. Open one with /encounter start.")
    play = Play(fight.copy(), rules, dice)
    apply(play, command)
    rounds.place_latecomers(play.fight)
    if not isinstance(command, commands.Unseen | commands.Reveal):
        spells.go_off(play)
        rounds.keep_pace(play)
    return play.fight, play.events


step = execute  # Its released name. Everywhere else, a step is one side's part of a round.


def apply(play: Play, command: AnyCommand) -> None:
    """In place, for a caller that owns its fight and can throw it away."""
    match command:
        case (
            commands.Attack()
            | commands.Retreat()
            | commands.Cast()
            | commands.Use()
            | commands.Turn()
        ):
            orders.give(play, command)
        case commands.AllAttack():
            orders.all_attack(play, command)
        case commands.Next():
            rounds.next_step(play)
        case commands.Initiative():
            rounds.roll_initiative(play)
        case commands.Parry():
            orders.parry(play, command)
        case commands.Cancel():
            orders.cancel(play, command)
        case commands.Shield():
            shields.shield(play, command)
        case commands.ChangeHp():
            effects.change_hp(play, command)
        case commands.AddCondition():
            effects.add_condition(play, command)
        case commands.RemoveCondition():
            effects.remove_condition(play, command)
        case commands.Add():
            roster.add(play, command)
        case commands.Edit():
            roster.edit(play, command)
        case commands.Remove():
            roster.remove(play, command)
        case commands.Start():
            encounter.start(play, command)
        case commands.HandOver():
            encounter.hand_over(play, command)
        case commands.End():
            encounter.end(play)
        case commands.Aim():
            spells.aim(play, command)
        case commands.Save():
            effects.save(play, command)
        case commands.CheckMorale():
            morale.on_demand(play, command)
        case commands.React():
            encounter.react(play, command.modifier)
        case commands.Pass():
            orders.pass_step(play, command)
        case commands.Wield():
            orders.wield(play, command)
        case commands.Meet():
            encounter.meet(play, command)
        case commands.SetStance():
            roster.set_stance(play, command)
        case commands.Unseen():
            _apply_unseen(play, command)
        case commands.Reveal():
            roster.reveal(play, command)
        case commands.Ask():
            encounter.ask(play, command)
        case commands.Rest():
            camp.rest(play, command)
        case commands.Award():
            camp.award(play, command)
        case commands.ChangeGold():
            camp.change_gold(play, command)
        case commands.LevelUp():
            camp.level_up(play, command)
        case commands.Leave():
            camp.leave(play, command)
        case _:
            assert_never(command)


def _apply_unseen(play: Play, command: commands.Unseen) -> None:
    fight = play.fight
    ambush = fight.ambush.copy() if fight.ambush else Fight("", None, fight.system)
    ambush.round = fight.round
    aside = Play(ambush, play.rules, play.dice)
    apply(aside, command.command)
    for event in aside.events:
        event.hidden = True
        play.emit(event)
    fight.ambush = ambush if ambush.combatants else None


def restore(earlier: Fight, present: Fight) -> Fight:
    """An earlier state, for undo. Ids are never reused, so no old button finds a new owner."""
    fight = earlier.copy()
    fight.last_id = present.last_id
    return fight
