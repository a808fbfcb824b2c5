"""Buttons and menus. They hold ids only, so they work after a restart; `clicks` answers them."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import TypeVar

from discord import ButtonStyle, SelectOption, ui

from bot.cards.markup import clipped, dotted
from bot.notation.text import listed
from bot.service.access import Stamp
from bot.service.views.fight import CombatantView, FightView, ShieldOffer, look_alikes
from bot.service.views.offers import AimOffer, Choice, PowerOffer

TEMPLATE = r"bc:(?P<action>[a-z]+):(?P<fight>\d+):(?P<step>\d*):(?P<detail>[\w.]*)"
T = TypeVar("T")
MORE, AHEAD = "more", "ahead"
NO_FIGHT = Stamp(0, None)  # For a control that belongs to no fight.
MENU_SIZE = 25
_AIMS_SHOWN = 3  # The rows that the buttons leave free.
Item = ui.Button[ui.View] | ui.Select[ui.View]
MENUS = {"melee": "Melee…", "missile": "Shoot…"}


def custom_id(action: str, at: Stamp, detail: object = "") -> str:
    return f"bc:{action}:{at.fight}:{'' if at.step is None else at.step}:{detail}"


def button(
    label: str,
    action: str,
    at: Stamp,
    detail: object = "",
    style: ButtonStyle = ButtonStyle.secondary,
    row: int | None = None,
) -> ui.Button[ui.View]:
    return ui.Button(
        label=clipped(label, 80), custom_id=custom_id(action, at, detail), style=style, row=row
    )


def menu(
    prompt: str, action: str, at: Stamp, options: Sequence[SelectOption], detail: object = ""
) -> Item:
    identity = custom_id(action, at, detail)
    return ui.Select(placeholder=clipped(prompt, 150), custom_id=identity, options=list(options))


def as_view(items: Sequence[Item]) -> ui.View:
    """Stopped before it is sent: a live view that times out takes every button down with it."""
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def tracker_controls(view: FightView) -> list[Item]:
    """The menus, a row for the players, and a row for the GM."""
    at, fighting = view.at, view.has_foes
    aims = [aim_controls(each, at) for each in view.aims[:_AIMS_SHOWN]]
    items: list[Item] = [item for row in aims for item in row]
    for row, controls in enumerate(aims):
        for item in controls:
            item.row = row
    if fighting and not aims and (targets := target_options(view)):
        ahead = any(
            each.player and each.able and each.side in view.foes for each in view.combatants
        )
        if len(targets) > MENU_SIZE - ahead:
            targets[MENU_SIZE - 1 - ahead :] = [SelectOption(label="More targets…", value=MORE)]
        targets += [SelectOption(label="An order for my own step…", value=AHEAD)] * ahead
        items += [menu(prompt, kind, at, targets) for kind, prompt in MENUS.items()]
    players = len(aims) or len(items)
    gm, grey = players + 1, ButtonStyle.secondary
    has_yielded = any(each.out == "surrendered" for each in view.combatants)
    # End is last, so that it never takes the place where a thumb expects All attack.
    for shown, label, action, style, row in (
        (True, "Join", "join", grey if view.begun else ButtonStyle.primary, players),
        (not view.begun, "Initiative", "init", ButtonStyle.success, players),
        *((not view.begun, each, "meet", grey, players) for each in ("Flee", "Parley", "Wait")),
        (fighting, "Retreat", "retreat", grey, players),
        (view.begun, "More…", "more", grey, players),
        (view.awaited and not view.decided, "Done", "done", ButtonStyle.primary, players),
        (view.begun, "Next", "next", ButtonStyle.success, gm),
        (fighting and view.acting, "All attack", "all", ButtonStyle.danger, gm),
        (True, "Undo", "undo", grey, gm),
        (True, "GM view", "gm", grey, gm),
        (view.decided or has_yielded or not view.acting, "End", "end", ButtonStyle.danger, gm),
    ):
        if shown:
            items.append(button(label, action, at, label.lower() * (action == "meet"), style, row))
    return items


def reveal_menu(view: FightView) -> list[Item]:
    options = [combatant_option(*group) for group in look_alikes(view.hidden)[:MENU_SIZE]]
    return [menu("Reveal…", "reveal", view.at._replace(step=None), options)] if options else []


def aim_controls(offer: AimOffer, at: Stamp, party: int = 0) -> list[Item]:
    """A menu of targets for a spell, or the GM's two answers about them."""
    detail = f"{offer.caster}.{party}"
    if offer.doubted:
        who = listed(offer.doubted)
        answers = ((f"{who}: a person", "yes"), ("Not a person", "no"))
        return [button(label, "person", at, f"{detail}.{answer}") for label, answer in answers]
    prompt = f"{offer.name} casts {offer.spell} on…"
    return [targets_menu(prompt, "aim", at, offer.choices, detail, offer.takes_one)]


def targets_menu(
    prompt: str, action: str, at: Stamp, choices: list[Choice], detail: str, takes_one: bool = False
) -> Item:
    options = [
        SelectOption(label=clipped(label, 100), value=value) for label, value in choices[:MENU_SIZE]
    ]
    select = menu(prompt, action, at, options, detail)
    assert isinstance(select, ui.Select)
    select.max_values = 1 if takes_one else len(options)
    return select


def power_buttons(offers: list[PowerOffer], at: Stamp) -> list[Item]:
    return [
        button(
            f"{each.power.capitalize()}: {each.name}",
            "power",
            at,
            f"{each.user}.{each.place}",
            ButtonStyle.danger,
        )
        for each in offers
    ]


def target_options(view: FightView, sides: Container[str] | None = None) -> list[SelectOption]:
    """Foes only, the engaged first. Monsters that look alike are one entry."""
    foes = [each for each in view.combatants if each.side in (sides or view.foes) and not each.out]
    groups = sorted(look_alikes(foes), key=lambda group: not any(each.foes for each in group))
    return [combatant_option(*group) for group in groups]


def combatant_option(one: CombatantView, *others: CombatantView) -> SelectOption:
    left, foes = one.health, dict.fromkeys(foe for each in (one, *others) for foe in each.foes)
    detail = dotted(
        one.side,
        left.word if left.hp is None or others else f"{left.hp}/{left.max_hp} hp",
        *(each.name for each in one.conditions),
        foes and f"fighting {listed(foes)}",
    )
    label, value = listed(each.name for each in (one, *others)), f"{'g' * bool(others)}{one.id}"
    return SelectOption(label=clipped(label, 100), value=value, description=clipped(detail, 100))


def menus(
    prompt: str, action: str, at: Stamp, options: list[SelectOption], detail: object = ""
) -> list[Item]:
    """As many menus as the options need."""
    parts = chunks(options, MENU_SIZE)
    return [
        menu(
            prompt if len(parts) == 1 else f"{part[0].label} to {part[-1].label}",
            action,
            at,
            part,
            f"{detail}.{place}",
        )
        for place, part in enumerate(parts)
    ]


def shield_buttons(offers: list[ShieldOffer], at: Stamp, key: str = "") -> list[Item]:
    """`key` is that of a quick roll, which belongs to no fight."""
    hits_on, seen = Counter(offer.victim for offer in offers), Counter[str]()
    buttons: list[Item] = []
    for hit, victim, attacker, damage, chance in offers:
        which = f" {damage} from {attacker}" if hits_on[victim] > 1 else ""
        label = f"Shield: {victim} ({float(chance):.0%}){which}"
        seen[label] += 1
        label += f", hit {seen[label]}" * (seen[label] > 1)
        action, detail = ("quickshield", f"{key}.{hit}") if key else ("shield", str(hit))
        item = button(label, action, at, detail, ButtonStyle.primary)
        item.emoji = "🛡️"
        buttons.append(item)
    return buttons


def chunks(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
