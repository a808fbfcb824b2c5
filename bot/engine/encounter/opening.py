"""Opening an encounter, handing it over, and closing it."""

from collections.abc import Iterable

from bot import limits
from bot.engine.commands import Add, HandOver, Meet, Recruit, Retreat, Start
from bot.engine.encounter import roster
from bot.engine.events import Ended, Fate, HandedOver, Health, Met, ReactionRolled, Started
from bot.engine.magic import spells
from bot.engine.pack import spares, supplies
from bot.engine.play import Play
from bot.engine.rounds import orders, steps
from bot.engine.state import MONSTERS, PARTY, Combatant, Fight
from bot.engine.stunts import attempts
from bot.errors import AgainstTheRules
from bot.notation.expression import read_amount, roll_amount

_REACTIONS = ((2, "attacks"), (5, "hostile"), (8, "uncertain"), (11, "will talk"))
_MOST_REACTION = 20


def reaction_in(fight: Fight, coming: Iterable[Recruit] = ()) -> str:
    """Returns the monsters' reaction in words. The mindless have none, whatever was rolled."""
    monsters = [each.stats for each in fight.foes_of(PARTY)]
    monsters += [each.stats for each in coming if each.side != PARTY]
    if monsters and all("mindless" in stats.traits for stats in monsters):
        return "mindless, so it attacks or keeps to its orders"
    return next((word for most, word in _REACTIONS if fight.reaction <= most), "friendly")


def start(play: Play, command: Start) -> None:
    fight, dice = play.fight, play.dice
    formula = command.distance or read_amount(play.rules.distance)
    distance = roll_amount(formula, dice)
    if distance.total < 0:
        raise AgainstTheRules("That distance comes to less than nothing. Try 40 ft.")
    fight.distance = f"{distance.total} {command.unit}"

    sides = (PARTY, MONSTERS)
    faces = (dice.die(), dice.die()) if command.surprised == "roll" else ()
    surprised = [side for side, face in zip(sides, faces, strict=False) if face <= 2]
    surprised += [side for side in sides if side.lower() == command.surprised]
    fight.surprised = surprised[0] if len(surprised) == 1 else ""
    play.emit(
        Started(
            title=fight.title,
            system=fight.system,
            distance=fight.distance,
            distance_dice=distance.faces,
            surprise_dice=faces,
            surprised=tuple(surprised),
            distance_formula=str(formula) if distance.faces else "",
        )
    )

    fight.reaction_modifier = command.reaction
    fight.room_notes = command.notes
    react(play, command.reaction, command.recruits)
    roster.add(play, Add(command.recruits))


def react(play: Play, modifier: int, coming: Iterable[Recruit] = ()) -> None:
    if abs(modifier) > _MOST_REACTION:
        raise AgainstTheRules(f"The reaction modifier goes from −20 to +{_MOST_REACTION}.")
    faces = play.dice.pool(2)
    play.fight.reaction = sum(faces) + modifier
    play.emit(ReactionRolled(faces, modifier, reaction_in(play.fight, coming)))


def meet(play: Play, command: Meet) -> None:
    """Carries out the party's choice not to fight.

    A parley rolls the reaction again, once a fight, and a flight rolls initiative.
    """
    fight = play.fight
    members = [each for each in fight.members(PARTY) if each.able]
    if fight.step or not members:
        raise AgainstTheRules(
            "That is the party's choice, once it has joined and before initiative."
        )
    if command.choice == "parley" and "parley" in fight.choices:
        raise AgainstTheRules(
            "The party has already parleyed. Talk on: the GM can roll again with /reaction."
        )
    speakers = [each for each in fight.by_ids(command.who) if each.able]
    bonuses = {each.name: play.rules.parley_bonus(each.stats) for each in speakers}
    bonus = max(bonuses.values(), default=0) if command.choice == "parley" else 0
    speaker = next(name for name in bonuses if bonuses[name] == bonus) if bonus else ""
    play.emit(Met(command.choice, speaker, bonus))
    fight.choices = tuple(dict.fromkeys((*fight.choices, command.choice)))
    if command.choice == "flee":
        orders.drop(fight, ids := tuple(each.id for each in members))
        fight.held += (Retreat(ids, "flee"),)
        steps.roll_initiative(play)
    elif command.choice == "parley":
        react(play, max(-_MOST_REACTION, min(fight.reaction_modifier + bonus, _MOST_REACTION)))


def hand_over(play: Play, command: HandOver) -> None:
    """Gives the fight a new GM. Its co-GMs go, since they would have that GM's library unasked."""
    if play.fight.belongs_to(command.gm):
        raise AgainstTheRules("They are the GM already. Name someone else.")
    play.fight.gm, play.fight.co_gms = command.gm, ()
    play.emit(HandedOver(command.gm))


def end(play: Play) -> None:
    fight = play.fight
    attempts.lapse_the_unruled(play)
    spells.as_the_fight_ends(play)
    supplies.recover_thrown(play)
    spares.take_up_shields(play, fight.combatants.values())
    fight.ended, fight.ended_open = True, play.rules.options.secrets == "open"
    fates = (
        Fate(member.name, side, Health.of(member), _fate(member))
        for side in fight.sides()
        for member in fight.members(side)
    )
    xp = fight.cleared_xp + roster.xp_for(fight, fight.combatants.values())
    play.emit(Ended(fight.title, tuple(fates), min(xp, limits.XP.most)))


def _fate(combatant: Combatant) -> str:
    """Returns how the combatant was beaten, if it was.

    It is empty for one who is unconscious and not subdued, since its health says all.
    """
    return combatant.casualty if combatant.downed else combatant.beaten
