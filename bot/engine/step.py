"""The way into the engine: one command in, the next state and its events out."""

from typing import assert_never

from bot.engine import commands
from bot.engine.combat import front, open_hits, shielding
from bot.engine.commands import AnyCommand
from bot.engine.dungeon import checks, turns
from bot.engine.effects import by_hand
from bot.engine.encounter import opening, roster
from bot.engine.events import AnyEvent
from bot.engine.magic import memorizing, spells
from bot.engine.pack import contents
from bot.engine.party import camp, petitions, roles
from bot.engine.play import Play, among_the_hidden
from bot.engine.rounds import briefing, initiative, morale, orders, steps
from bot.engine.ruleset import RuleSet
from bot.engine.state import Fight
from bot.engine.stunts import attempts, rulings
from bot.errors import AgainstTheRules
from bot.notation.dice import Dice


def step(
    fight: Fight | None, command: AnyCommand, rules: RuleSet, dice: Dice
) -> tuple[Fight, list[AnyEvent]]:
    """Carries out one command, and returns the next state with the events that led to it.

    `fight` is never changed, so a `Refusal` leaves nothing behind.
    """
    if isinstance(command, commands.Start):
        fight = Fight(command.title, command.gm, command.system)
    elif fight is None or fight.ended:
        raise AgainstTheRules("No fight is running here. Open one with /encounter start.")
    if isinstance(command, commands.Cast | commands.Aim | commands.Use):
        turns.require_together(fight, command.who + command.targets)
    elif isinstance(command, commands.Give):
        turns.require_together(fight, (*command.who, command.to))
    play = Play(fight.copy(), rules, dice)
    apply(play, command)
    if fight.hits:
        steps.note_hits_seen(play, command, fight.hits)
    steps.note_hurts_seen(play.fight, command)
    front.settle(play)  # A shield, or a change of sides, can bring too many to the front.
    initiative.place_latecomers(play.fight)
    if not isinstance(command, commands.Unseen | commands.Reveal):
        spells.go_off(play)
        attempts.lapse_the_impossible(play)
        steps.keep_pace(play)
    briefing.keep(play)
    return play.fight, play.events


def apply(play: Play, command: AnyCommand) -> None:
    """Carries a command out in place, for a caller that owns its fight and can throw it away."""
    match command:
        case (
            commands.Attack()
            | commands.Retreat()
            | commands.Cast()
            | commands.Use()
            | commands.Turn()
            | commands.Try()
        ):
            orders.give(play, command)
        case commands.AllAttack():
            orders.all_attack(play, command)
        case commands.SetFront():
            front.set_front(play, command)
        case commands.Next():
            open_hits.mark_seen(play.fight, {hit.id for hit in play.fight.hits})
            steps.next_step(play)
        case commands.Initiative():
            steps.roll_initiative(play)
        case commands.Parry():
            orders.parry(play, command)
        case commands.Cancel():
            orders.cancel(play, command)
        case commands.Rule():
            rulings.rule(play, command)
        case commands.Shield():
            shielding.shield(play, command)
        case commands.ChangeHp():
            spells.before_an_effect(play, command.who)
            by_hand.change_hp(play, command)
        case commands.AddCondition():
            spells.before_an_effect(play, command.who)
            by_hand.add_condition(play, command)
        case commands.RemoveCondition():
            by_hand.remove_condition(play, command)
        case commands.Add():
            roster.add(play, command)
        case commands.Edit():
            roster.edit(play, command)
        case commands.Remove():
            roster.remove(play, command)
        case commands.Start():
            opening.start(play, command)
        case commands.HandOver():
            opening.hand_over(play, command)
        case commands.GiveRole():
            roles.give_role(play, command)
        case commands.End():
            opening.end(play)
        case commands.Aim():
            spells.aim(play, command)
        case commands.Memorize():
            memorizing.memorize(play, command)
        case commands.Save():
            spells.before_an_effect(play, command.who)
            by_hand.save(play, command)
        case commands.CheckMorale():
            morale.on_demand(play, command)
        case commands.React():
            opening.react(play, command.modifier)
        case commands.Pass():
            orders.pass_step(play, command)
        case commands.Wield():
            orders.wield(play, command)
        case commands.Meet():
            opening.meet(play, command)
        case commands.Check():
            checks.check(play, command)
        case commands.RollBlind():
            checks.roll_blind(play, command)
        case commands.SetStance():
            roster.set_stance(play, command)
        case commands.Unseen():
            with among_the_hidden(play) as hidden:
                apply(hidden, command.command)
        case commands.Reveal():
            roster.reveal(play, command)
        case commands.Ask():
            petitions.ask(play, command)
        case commands.Decline():
            petitions.decline(play, command)
        case commands.Rest():
            camp.rest(play, command)
        case commands.Award():
            camp.award(play, command)
        case commands.ChangeGold():
            camp.change_gold(play, command)
        case commands.ChangePack():
            contents.change(play, command)
        case commands.Give():
            contents.give(play, command)
        case commands.LevelUp():
            camp.level_up(play, command)
        case commands.Explore():
            turns.explore(play, command)
        case commands.CatchUp():
            turns.catch_up(play, command)
        case commands.Light():
            turns.light(play, command)
        case commands.Return():
            turns.come_home(play)
        case commands.Leave():
            camp.leave(play, command)
        case _:
            assert_never(command)
