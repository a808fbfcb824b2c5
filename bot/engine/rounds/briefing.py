"""What the GM must hear of, kept in the fight so that it does not matter whose command it was."""

from bot.engine.events import Lapsed, MoraleChecked, Reminded
from bot.engine.play import Play
from bot.engine.state import Fight, MoraleRoll, Reminder

_KEPT = 8


def keep(play: Play) -> None:
    """Adds a command's secret morale rolls and reminders to the latest in its fight."""
    fight = play.fight
    if fight.is_camp:
        return
    for event in play.events:
        if isinstance(event, MoraleChecked) and event.secret:
            roll = MoraleRoll(
                event.round, event.kind, event.dice, event.morale, event.modifier, event.broke
            )
            fight.morale_rolls = (*fight.morale_rolls, roll)[-_KEPT:]
        elif isinstance(event, Reminded):
            _remind(fight, Reminder(event.round, f"{event.name}: {event.note}"))
        elif isinstance(event, Lapsed) and event.secret and not event.hidden:
            _remind(fight, Reminder(event.round, event.reason))


def reminders(fight: Fight) -> list[Reminder]:
    """Returns those that were kept, and one for each fallen monster that may rise again."""
    found = list(fight.reminders)
    for monster in fight.combatants.values():
        if monster.stats.regeneration and monster.player is None:
            if not (monster.is_slain or monster.is_subdued):
                continue
            news = f"{monster.name} is {monster.casualty}, but it regenerates."
            words = " ".join([news, *monster.notes])
            found.append(Reminder(fight.round, words))
    return found


def _remind(fight: Fight, reminder: Reminder) -> None:
    others = (each for each in fight.reminders if each.words != reminder.words)
    fight.reminders = (*others, reminder)[-_KEPT:]
