"""The controls under a sheet, for spells, items, gear and rank."""

from typing import Literal

from discord import SelectOption

from bot.cogs.magic.cards import NO_TARGET_CHOICE, targets_menu
from bot.service.views.sheet import EmptySlots, Feat, SheetView, Targets
from bot.ui import control_ids as ids
from bot.ui import markup
from bot.ui.components import (
    MENU_SIZE,
    NO_FIGHT,
    ROWS_A_MESSAGE,
    Item,
    button,
    buttons_beside,
    menu,
    menus,
)
from bot.ui.markup import clipped

Verb = Literal["cast", "use"]
MORE = "more"
_VERBS: tuple[Verb, ...] = ("cast", "use")


def sheet_menus(view: SheetView, level: int = 0) -> list[Item]:
    """Returns a sheet's controls, which always fit one message.

    If there is no room for a menu of each spell level, `level` has one and the others a button.
    The buttons for gear and rank come last, and give way to those.
    """
    doing = [_feats_menu(view, verb) for verb in _VERBS if _feat_options(view, verb)]
    forgetting = [_forget_menu(view)] if view.to_forget else []
    shown, others = view.to_memorize, list[EmptySlots]()
    if len(doing) + len(shown) + len(forgetting) >= ROWS_A_MESSAGE:
        shown = [each for each in shown if each.level == level] or shown[:1]
        others = [each for each in view.to_memorize if each not in shown]
    rows = [*doing, *(_memorize_menu(view, empty) for empty in shown), *forgetting]
    buttons: list[Item] = [
        button(f"Level {empty.level}", ids.ShowSheet(view.party, view.member.id, empty.level))
        for empty in others
    ]
    buttons.append(button("Add gear…", ids.AddGear(view.party, view.member.id)))
    if not (view.is_in_a_fight or view.member.lifeless):
        buttons.append(_rank_button(view))
    return [*rows, *buttons[: buttons_beside(rows)]]


def all_feats(view: SheetView, verb: Verb) -> list[Item]:
    """Returns the menus for one who has more spells or items than one menu holds."""
    control, options = ids.PickFeat(view.party, view.member.id, verb), _feat_options(view, verb)
    found = menus(f"{verb.capitalize()}…", control, NO_FIGHT, options)
    return [*found[: ROWS_A_MESSAGE - 1], _back(view)]


def target_menu(view: SheetView, feat: Feat, targets: Targets) -> list[Item]:
    choices = targets.choices
    if feat.kind == "spell":
        choices = [*choices[: MENU_SIZE - 1], NO_TARGET_CHOICE]
    control = ids.AimFeat(view.party, view.member.id, ids.key_of(feat.key))
    select = targets_menu("Targets", control, NO_FIGHT, choices, targets.takes_one)
    for option in select.options:
        if health := targets.health.get(option.value):
            option.description = markup.health(health)
    return [select, _back(view)]


def _rank_button(view: SheetView) -> Item:
    rank: Literal["front", "rear"] = "front" if view.member.is_in_rear else "rear"
    return button(f"Move to the {rank}", ids.TakeRank(view.party, view.member.id, rank))


def _back(view: SheetView) -> Item:
    return button("Back", ids.ShowSheet(view.party, view.member.id))


def _feat_options(view: SheetView, verb: Verb) -> list[SelectOption]:
    return [
        SelectOption(
            label=clipped(feat.label[0].upper() + feat.label[1:], 100),
            value=str(ids.key_of(feat.key)),
            description=f"{feat.left:,} left" if feat.left else None,
        )
        for feat in view.feats
        if (feat.kind == "spell") == (verb == "cast")
    ]


def _feats_menu(view: SheetView, verb: Verb) -> Item:
    options = _feat_options(view, verb)
    if len(options) > MENU_SIZE:
        options[MENU_SIZE - 1 :] = [SelectOption(label="More…", value=MORE)]
    control = ids.PickFeat(view.party, view.member.id, verb)
    return menu(f"{verb.capitalize()}…", control, NO_FIGHT, options)


def _memorize_menu(view: SheetView, empty: EmptySlots) -> Item:
    options = [SelectOption(label=name, value=name) for name in empty.spells[:MENU_SIZE]]
    prompt = f"Memorize level {empty.level} ({empty.free} free)…"
    select = menu(prompt, ids.Memorize(view.party, view.member.id, empty.level), NO_FIGHT, options)
    select.max_values = min(empty.free, len(options))
    return select


def _forget_menu(view: SheetView) -> Item:
    spells = view.to_forget[:MENU_SIZE]
    options = [SelectOption(label=clipped(name, 100), value=name) for name in spells]
    select = menu("Forget…", ids.ForgetSpell(view.party, view.member.id), NO_FIGHT, options)
    select.max_values = len(options)
    return select
