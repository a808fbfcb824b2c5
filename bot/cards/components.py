"""Buttons and menus. They hold ids only, so they work after a restart; `clicks` answers them."""

from discord import ButtonStyle, SelectOption

from bot.cogs.combat.cards import MENUS, MORE, combatant_option, target_options
from bot.cogs.magic.cards import aim_controls
from bot.engine.conditions import SURRENDERED
from bot.engine.state import PARTY
from bot.service.views.fight import FightView, look_alikes
from bot.ui import control_ids as ids
from bot.ui.components import MENU_SIZE, Item, button, menu

_MENU_ROWS = 3  # The tracker's buttons take the other two.
_AIMS_SHOWN = 3  # Each takes one of the rows that the buttons leave free.


def tracker_controls(view: FightView) -> list[Item]:
    """Returns the tracker's menus, a row of buttons for the players, and a row for the GM.

    Each control is there only if it can work.
    """
    at, attacks = view.at, view.attacks()
    aims = [aim_controls(each, at) for each in view.aims[:_AIMS_SHOWN]]
    items: list[Item] = [item for row in aims for item in row]
    for row, controls in enumerate(aims):
        for item in controls:
            item.row = row
    has_room = not aims or (view.acting and len(aims) + len(attacks.kinds) <= _MENU_ROWS)
    players = len(aims)
    if has_room and (targets := target_options(view)):
        if len(targets) > MENU_SIZE:
            targets[MENU_SIZE - 1 :] = [SelectOption(label="More targets…", value=MORE)]
        for kind in attacks.kinds:
            prompt, control = MENUS[kind]
            items.append(
                menu(f"GM: {prompt}" if attacks.is_the_gms else prompt, control, at, targets)
            )
            items[-1].row, players = players, players + 1
    gm, grey = players + 1, ButtonStyle.secondary
    has_yielded = any(each.out == SURRENDERED.name for each in view.combatants)
    may_begin = not view.begun and len(view.sides) > 1
    may_meet = not view.begun and any(each.able and each.side == PARTY for each in view.combatants)
    # End is last, so that it never takes the place where a thumb expects All attack.
    for shown, label, control, style, row in (
        (True, "Join", ids.Join(), grey if view.begun else ButtonStyle.primary, players),
        (may_begin, "Initiative", ids.Initiative(), ButtonStyle.success, players),
        (may_begin and may_meet, "Flee", ids.Meet("flee"), grey, players),
        (may_meet and "parley" not in view.choices, "Parley", ids.Meet("parley"), grey, players),
        (may_meet and "wait" not in view.choices, "Wait", ids.Meet("wait"), grey, players),
        (attacks.ahead, "Order ahead", ids.Ahead(), grey, players),
        (view.begun and not view.decided, "Retreat", ids.Retreat(), grey, players),
        (view.begun and view.fighting, "More…", ids.More(), grey, players),
        (view.awaited and not view.decided, "Done", ids.Done(), ButtonStyle.primary, players),
        (view.begun, "Next", ids.Next(), ButtonStyle.success, gm),
        (attacks.all_attack, "All attack", ids.AllAttack(), ButtonStyle.danger, gm),
        (True, "Undo", ids.Undo(), grey, gm),
        (True, "GM view", ids.GmView(), grey, gm),
        (view.decided or has_yielded or not view.acting, "End", ids.End(), ButtonStyle.danger, gm),
    ):
        if shown:
            items.append(button(label, control, at, style, row))
    return items


def reveal_menu(view: FightView) -> list[Item]:
    options = [combatant_option(*group) for group in look_alikes(view.hidden)[:MENU_SIZE]]
    return [menu("Reveal…", ids.Reveal(), view.at._replace(step=None), options)] if options else []
