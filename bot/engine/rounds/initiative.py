"""The order of a round's steps. A step is a side's, or with individual initiative a part of one.

`Fight.order` lists the round's `Place`s. With individual initiative, each player's character has
one, and so has each kind of the GM's. The open step is `Fight.acting` together with `Fight.actors`.
`acting` is None before initiative, in the declarations and in the spell step.
"""

from msgspec.structs import replace

from bot.engine.play import Play
from bot.engine.state import Combatant, Fight, Place
from bot.notation.stats import AVERAGE_SCORE
from bot.notation.text import round_name

# Only loaded dice tie this often; the order of arrival then decides.
_MOST_REROLLS = 20


def roll(play: Play) -> tuple[Place, ...]:
    """Rolls the round's order. A side that has a free round to itself need not roll."""
    fight = play.fight
    is_individual = play.rules.options.initiative == "individual"
    places = _places(fight, _contenders(fight), is_individual)
    if fight.round == 0 and len(places) == 1:
        return tuple(places)
    # Dexterity breaks a tie before any reroll does. A side has none.
    dexterity = [0] * len(places)
    if is_individual:
        for number, place in enumerate(places):
            stats = fight.combatants[place.who[0]].stats
            places[number] = replace(place, bonus=play.rules.initiative_bonus(stats))
            dexterity[number] = stats.dexterity or AVERAGE_SCORE

    rolls: list[tuple[int, ...]] = [()] * len(places)
    tied = list(range(len(places)))
    for _ in range(1 + _MOST_REROLLS):
        for number in tied:
            rolls[number] += (play.dice.die(),)
        results = [
            (own[0] + place.bonus, score, *own[1:])
            for own, place, score in zip(rolls, places, dexterity, strict=True)
        ]
        tied = [number for number, result in enumerate(results) if results.count(result) > 1]
        if not tied:
            break
    best_first = sorted(range(len(places)), key=lambda number: results[number], reverse=True)
    return tuple(replace(places[number], rolls=rolls[number]) for number in best_first)


def place_latecomers(fight: Fight) -> None:
    """Adds a last step for whoever arrives, or comes back, in mid-round with no step to join."""
    if not fight.step:
        return
    whole_sides = {place.side for place in fight.order if not place.who}
    if {each.side for each in fight.combatants.values()} - whole_sides:
        late = [each for each in _contenders(fight) if fight.place_of(each) == len(fight.order)]
        fight.order += tuple(_places(fight, late, any(place.who for place in fight.order)))


def describe_order(fight: Fight) -> str:
    places = (
        f"{place.called} {place.rolls[0] + place.bonus}" if place.rolls else place.called
        for place in fight.order
    )
    return f"{round_name(fight.round).capitalize()}: {', then '.join(places)}."


def _contenders(fight: Fight) -> list[Combatant]:
    standing = (each for each in fight.combatants.values() if not each.out)
    return [each for each in standing if not fight.is_surprised(each.side)]


def _places(fight: Fight, combatants: list[Combatant], is_individual: bool) -> list[Place]:
    """Returns a place in the order for each side.

    With individual initiative there is one for each player's character, and one for each kind of
    the GM's.
    """
    present = {each.side for each in combatants}
    sides = [side for side in fight.sides() if side in present]
    if not is_individual:
        return [Place(side) for side in sides]
    groups: dict[tuple[str, str], list[Combatant]] = {}
    for combatant in sorted(combatants, key=lambda combatant: sides.index(combatant.side)):
        groups.setdefault((combatant.side, combatant.notes_key), []).append(combatant)
    places = []
    for (side, kind), group in groups.items():
        name = kind if len(group) > 1 else group[0].name
        places.append(Place(side, who=tuple(each.id for each in group), name=name))
    return places
