"""The menus under a caster's sheet, which fill and empty its slots."""

from discord import SelectOption

from bot.service.views.party import MemberView
from bot.ui import control_ids as ids
from bot.ui.components import MENU_SIZE, NO_FIGHT, Item, menu
from bot.ui.markup import clipped


def spell_menus(party: int, member: MemberView) -> list[Item]:
    """Returns a menu for each spell level that has an empty slot, and one to forget a spell."""
    items: list[Item] = []
    for level, empty, spells in member.to_memorize:
        options = [SelectOption(label=name, value=name) for name in spells[:MENU_SIZE]]
        prompt = f"Memorize level {level} ({empty} free)…"
        select = menu(prompt, ids.Memorize(party, member.id, level), NO_FIGHT, options)
        select.max_values = min(empty, len(options))
        items.append(select)
    if spells := member.to_forget[:MENU_SIZE]:
        options = [SelectOption(label=clipped(name, 100), value=name) for name in spells]
        select = menu("Forget…", ids.ForgetSpell(party, member.id), NO_FIGHT, options)
        select.max_values = len(options)
        items.append(select)
    return items
