"""What is checked before a character is rolled up, so that no refusal wastes the dice."""

from bot import limits
from bot.engine.commands import Recruit
from bot.engine.encounter import naming
from bot.engine.state import PARTY
from bot.errors import AgainstTheRules, quoted
from bot.notation.stats import Stats
from bot.notation.text import read_name, visible
from bot.service.access import Access
from bot.service.library import Sheets


def require_room(own: Sheets) -> None:
    limits.SHEETS.check(len(own) + 1, "Delete one with /character delete.")


def unused_name(typed: str, own: Sheets, access: Access | None) -> str:
    """Reads a name, and refuses one that a saved sheet has or the party here cannot take in."""
    name = read_name(typed)
    if visible(name) in map(visible, own):
        raise AgainstTheRules(
            f"You already have a character called {quoted(name)}. Use another name, or "
            "/character delete the old one."
        )
    if access:
        camp, fight = access.camp, access.fight
        known = [each.name for each in (*camp.combatants.values(), *fight.combatants.values())]
        known += [each.name for each in camp.departed]
        if visible(name) in map(visible, known):
            raise AgainstTheRules(f"{quoted(name)} is taken at this table. Use another name.")
        naming.admit(fight, Recruit(name, Stats(), PARTY, access.caller.user_id), PARTY)
    return name
