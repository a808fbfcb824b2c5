"""What a combatant can do instead of attacking: retreat or parry."""

from msgspec.structs import replace

from bot.engine.combat import open_hits
from bot.engine.combat.blows import resolve_blows
from bot.engine.commands import How, Parry, Retreat
from bot.engine.events import Parried, Retreated
from bot.engine.play import Play, require_able, require_striker
from bot.engine.ruleset import Blow
from bot.engine.state import Combatant, Fight, Parrying
from bot.errors import AgainstTheRules


def retreat(play: Play, command: Retreat) -> None:
    def admit(leaver: Combatant) -> Combatant:
        if command.how != "free":
            require_able(leaver)
        if command.how != "flee" and not leaver.foes:
            raise AgainstTheRules(
                f"{leaver.name} is not engaged with anyone. To leave the fight, flee."
            )
        if command.how != "free" and (why := why_no_retreat(play.fight, leaver)):
            raise AgainstTheRules(why)
        return leaver

    leavers = play.admitted(play.fight.by_ids(command.who), admit)
    blows = []
    if command.how != "free":
        for leaver in leavers:
            blows += play.rules.parting(play.fight, leaver, fleeing=command.how == "flee")
    play.admit_rolls(len(blows))
    leave(play, leavers, command.how, blows)


def why_no_retreat(fight: Fight, leaver: Combatant) -> str:
    """Returns why a combatant whose step it is cannot retreat in it, or an empty string."""
    if not fight.acts(leaver):
        return ""
    if leaver.attack_step == fight.step:
        return f"{leaver.name} has attacked in this step. Retreat in the next round."
    if leaver.retreated:
        return f"{leaver.name} has already retreated. Wait for the next round."
    return ""


def leave(play: Play, leavers: list[Combatant], how: How, parting_blows: list[Blow]) -> None:
    fight = play.fight
    play.emit(Retreated(tuple(each.name for each in leavers), how))
    resolve_blows(play, parting_blows)
    for leaver in leavers:
        fight.part(leaver)
        open_hits.note_retreat(fight, leaver, stops_flight=how == "flee" and not leaver.able)
        leaver.retreated |= how != "free"
        if how == "flee" and leaver.able:
            leaver.get_away()


def parry(play: Play, command: Parry) -> list[Combatant]:
    fight = play.fight
    ally = None if command.ally is None else fight.combatants[command.ally]

    def admit(parrier: Combatant) -> Combatant:
        play.rules.admit_parry(parrier, ally)
        require_striker(fight, parrier)
        if parrier.parry and parrier.attacks_owed:
            raise AgainstTheRules(f"{parrier.name} is already parrying.")
        if ally and (ally.side != parrier.side or ally is parrier or ally.out):
            raise AgainstTheRules(f"{parrier.name} can only cover someone else on their side.")
        return parrier

    parriers = play.admitted(fight.by_ids(command.who), admit)
    begun = any(each.attack_step == fight.step for each in fight.acting_now())
    for parrier in parriers:
        parrier.parry = Parrying(command.ally, late_in=fight.step if begun else 0)
        parrier.attacks_owed += 1
        own, cover = play.rules.parry_modifiers(parrier)
        covered = ally.name if ally else None
        play.emit(Parried(parrier.name, covered, own, cover if ally else 0, parrier.player is None))
    return parriers


def age_parries(fight: Fight) -> None:
    """Ages the parries as a step closes.

    The parriers of that step have missed an attack, and other parries wear off.
    """
    side, *later = [place.side for place in fight.places_left()]
    for combatant in fight.combatants.values():
        if not (combatant.parry or combatant.attacks_owed):
            continue
        if combatant.attacks_owed and fight.acts(combatant) and not combatant.has_acted:
            combatant.attacks_owed -= 1
        if combatant.parry and combatant.parry.late_in != fight.step and side not in later:
            outlasted = tuple(dict.fromkeys((*combatant.parry.outlasted, side)))
            waiting = fight.fighting_sides() - {combatant.side, *outlasted}
            combatant.parry = replace(combatant.parry, outlasted=outlasted) if waiting else None
