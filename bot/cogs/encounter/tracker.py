"""The tracker: the state of a fight at a glance, and the controls under it."""

from collections import Counter

import discord
from discord import ButtonStyle, SelectOption
from msgspec.structs import replace

from bot.cogs.combat.cards import (
    MENUS,
    MORE,
    any_shield_label,
    combatant_option,
    front_line,
    target_options,
)
from bot.cogs.effects.cards import beyond_health, condition_text
from bot.cogs.magic.cards import aim_controls, spell_name, uses_left
from bot.cogs.rounds.cards import morale
from bot.cogs.stunts.cards import waiting_lines
from bot.engine.conditions import SURRENDERED
from bot.engine.events import MoraleChecked
from bot.engine.state import PARTY
from bot.notation.text import round_name
from bot.service.views.encounter import CombatantView, FightView, look_alikes
from bot.ui import control_ids as ids
from bot.ui import markup
from bot.ui.components import MENU_SIZE, Item, button, menu
from bot.ui.markup import bold, dotted, names, text
from bot.ui.pages import Color, pages

_STEPS_SHOWN = 7
_CROWD = 8  # Past this many of a kind, a word for health stands in for each one's hit points.

_ROW_SIZE = 5
_MENU_ROWS = 3  # The tracker's buttons take the other two.
_AIMS_SHOWN = 3  # Each takes one of the rows that the buttons leave free.


def tracker(view: FightView) -> list[discord.Embed]:
    legend = dotted(
        any(each.shield_uses for each in view.combatants) and "🛡️ shield uses left",
        any(each.foes for each in view.combatants) and "⚔️ engaged with",
    )
    # From the second round the legend is left out, as its row is worth more to the card above.
    footer = legend if view.round < 2 else ""
    return pages(text(heading(view)), [*_lines(view), *_open_hits(view)], Color.TRACKER, footer)


def _open_hits(view: FightView) -> list[str]:
    """Returns lines that say who can answer a hit, since its card may be off the screen."""
    victims = dict.fromkeys(each.victim for each in view.shields())
    fallen = view.fallen_to_answer
    lines = []
    if others := [name for name in victims if name not in fallen]:
        deed = "break a shield to take back" if view.rules.breaks_shields else "answer"
        lines.append(f"🛡️ **{names(others)}** can {deed} a hit: **Shield**, or /shield.")
    if fallen:
        lines.append(
            f"🛡️ **{names(fallen)}** can still break a shield to take back the blow: "
            "**Shield**, or /shield. **Done** lets it stand."
        )
    return ["", *lines] if lines else []


def gm_view(view: FightView) -> list[discord.Embed]:
    alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for combatant in [*view.combatants, *view.hidden]:
        if combatant.stats and (combatant.notes or not combatant.out):
            line = view.rules.line(replace(combatant.stats, hp=None, max_hp=None))
            alike.setdefault((line, combatant.notes), []).append(combatant.name)
    lines = _lines(view)
    if view.hidden:
        lines += ["", "**Hidden**", *_combatants(view.hidden, view)]
    lines += ["", f"Reaction: {view.reaction}"]
    lines += [f"📝 {text(note)}" for note in view.notes]
    for (line, notes), who in alike.items():
        lines += [f"**{names(who)}**: {text(line)}", *(f"📝 {text(note)}" for note in notes)]
    return pages(dotted(text(heading(view)), "GM view"), [*lines, *_briefing(view)], Color.PRIVATE)


def _briefing(view: FightView) -> list[str]:
    """Returns the latest morale rolls and reminders. They go at the foot, which Discord shows."""
    lines = []
    if view.morale_rolls:
        lines += ["", "**Morale**"]
        for roll in view.morale_rolls:
            check = MoraleChecked(
                roll.kind, roll.dice, roll.morale, roll.broke, True, roll.modifier
            )
            lines.append(dotted(morale(check), round_name(roll.round)))
    if view.reminders:
        lines += ["", "**Reminders**"]
        lines += [
            dotted(f"📝 {text(each.words)}", round_name(each.round)) for each in view.reminders
        ]
    return lines


def heading(view: FightView) -> str:
    return dotted(view.title, view.begun and round_name(view.round))


def _lines(view: FightView) -> list[str]:
    lines = _situation(view)
    if view.front and not view.decided:
        lines.append(front_line(view.front))
    rolls = {place.side: place.rolls for place in view.order if not place.who}
    for side in view.sides:
        initiative = rolls.get(side) and f"initiative {', then '.join(map(str, rolls[side]))}"
        surprised = side == view.surprised and "surprised"
        words = dotted(text(side), view.stances.get(side), initiative, surprised)
        mark = "▶️ " if side == view.acting and not view.decided else ""
        lines += ["", f"{mark}**{words}**"]
        lines += _combatants([each for each in view.combatants if each.side == side], view)
    return lines


def _situation(view: FightView) -> list[str]:
    if not view.begun:
        return [
            dotted(f"{view.rules.name} system", f"{text(view.distance)} apart"),
            _how_to_begin(view),
        ]
    if view.declaring:
        order = ", then ".join(text(place.called) for place in view.order)
        lines = [f"**Declare spells**: {order}. Use **More…** or /cast, or press **Done**."]
    else:
        lines = _spell_step(view) if view.acting is None else [*_aims(view), _whose_step(view)]
    if view.decided:
        left = [side for side in view.fighting if view.stances.get(side) != "neutral"]
        who = f"Only {' and '.join(map(bold, left))}" if left else "Nobody"
        has_spells = view.acting is None and any(each.casting for each in view.combatants)
        lines = lines if has_spells or view.aims else []
        lines.insert(0, f"🏁 {who} can still fight. The GM may press **End**.")
    elif view.awaited:
        lines[-1] += f" Waiting for {names(view.awaited)}."
    elif view.stunts:
        advice = "The GM presses **Rule on it**, which **GM view** has too."
        lines[-1] = f"{bold(view.steps[0])} to act: all done. {advice}"
    elif view.acting and not view.aims:
        lines[-1] = f"{bold(view.steps[0])} to act: all done. The GM presses **Next**."
    return lines + waiting_lines(view.stunts)


def _how_to_begin(view: FightView) -> str:
    if not any(each.player for each in view.combatants):
        return "Players press **Join**. Then, to fight, press **Initiative**."
    advice = "To fight, press **Initiative**."
    if len(view.sides) < 2:
        advice = "The GM adds foes with /encounter add."
    return advice if view.is_all_seated else f"Anyone missing presses **Join**. {advice}"


def _whose_step(view: FightView) -> str:
    acting, *rest = view.steps
    later = [text(each) for each in rest[:_STEPS_SHOWN]]
    if len(rest) > _STEPS_SHOWN:
        later.append(f"{len(rest) - _STEPS_SHOWN} more")
    if view.rules.has_spell_step and any(each.casting for each in view.combatants):
        later.append("spells")
    if any(each.strikes_last for each in view.combatants):
        later.append("slow weapons")
    return f"{bold(acting)} to act. Then: {', '.join(later) or 'a new round'}."


def _aims(view: FightView) -> list[str]:
    """Returns lines for the spells that wait in their casters' own step."""
    waiting = (aim for aim in view.aims if not aim.doubted)
    asks = [
        f"✨ Pick the targets of {bold(aim.name)}'s *{text(aim.spell)}* below." for aim in waiting
    ]
    return asks + _questions(view)


def _questions(view: FightView) -> list[str]:
    return [
        f"❓ {bold(aim.name)}'s *{text(aim.spell)}* waits: the GM says whether "
        f"**{names(aim.doubted)}** counts as a person, or **Next** lets it lapse."
        for aim in view.aims
        if aim.doubted
    ]


def _spell_step(view: FightView) -> list[str]:
    casters = [
        combatant
        for side in view.sides
        for combatant in view.combatants
        if combatant.side == side and combatant.casting
    ]
    questions = _questions(view)
    if questions and not casters:
        return questions
    if not casters:
        return ["The spells have gone off." if view.fighting else "Nobody can act this round."]
    advice = " Pick their targets below." if view.aims else ""
    return [
        f"**Spells** go off in this order.{advice}",
        *(f"`{place}` {bold(each.name)} {_spell(each)}" for place, each in enumerate(casters, 1)),
        *questions,
    ]


def _combatants(side: list[CombatantView], view: FightView) -> list[str]:
    """Returns the lines for a side's combatants, with those out of the fight last.

    Like monsters share a line. Players keep their own, unless they are a crowd of one kind.
    """
    sizes = Counter(each.kind for each in side)
    alike: dict[tuple[str, str, str, bool], list[CombatantView]] = {}
    for member in sorted(side, key=lambda member: bool(member.out)):
        shown = member
        if sizes[member.kind] > _CROWD:
            shown = replace(shown, health=replace(shown.health, hp=None, max_hp=None))
        if sizes[member.kind] > 2 and (member.player is None or sizes[member.kind] > _CROWD):
            shown = replace(shown, foes=(), deed="")
        kind = member.name if member.player and sizes[member.kind] <= _CROWD else member.kind
        alike.setdefault((kind, _bar(shown), _state(shown, view), bool(member.foes)), []).append(
            member
        )
    lines = []
    for (_, bar, state, _), group in alike.items():
        mark, foes = "~~" if group[0].out else "**", group[0].foes
        if foes and "⚔️" not in state:
            # Two names against two foes would read as two pairs, or as four.
            are_alike = all(each.foes == foes for each in group)
            state = dotted(state, f"⚔️ {_foes(foes)}" if are_alike else "engaged")
        lines.append(f"{bar}{mark}{names(each.name for each in group)}{mark} {state}")
    return lines


def _bar(combatant: CombatantView) -> str:
    hp, max_hp = combatant.health.hp, combatant.health.max_hp
    return "" if combatant.out or hp is None or not max_hp else markup.bar(hp / max_hp) + " "


def _state(combatant: CombatantView, view: FightView) -> str:
    left = combatant.health
    points = left.word if left.hp is None else f"{markup.number(left.hp)}/{left.max_hp}"
    if combatant.out:
        return dotted(combatant.out, combatant.player and points)
    conditions = (
        beyond_health(left, combatant.conditions) if left.hp is None else combatant.conditions
    )
    return dotted(
        points,
        combatant.shield_uses and f"🛡️{combatant.shield_uses}",
        combatant.foes and f"⚔️ {_foes(combatant.foes)}",
        *(condition_text(each, view.round) for each in conditions),
        combatant.power_uses is not None and f"weapon's power: {combatant.power_uses} left",
        *uses_left(combatant.daily_powers),
        combatant.is_subduing and combatant.able and "subduing",
        text(combatant.parrying),
        combatant.casting and f"casting {_spell(combatant)}",
        combatant.order and f"held: {text(combatant.order)}",
        combatant.deed,
    )


def _foes(foes: tuple[str, ...]) -> str:
    """Returns the foes' names, or their number if the list is long.

    A long list can be read off the other side's lines.
    """
    everyone = names(foes)
    return everyone if len(everyone) <= 60 else f"{len(foes)} foes"


def _spell(caster: CombatantView) -> str:
    name = spell_name(caster.spell)
    return f"{name} (spoiled)" if caster.spoiled else name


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
    targets: list[SelectOption] = []
    for kind in attacks.kinds if has_room else ():
        if view.front or not targets:  # Only a front makes the two menus differ.
            targets = target_options(view, kind)
        if targets:
            if len(targets) > MENU_SIZE:
                targets[MENU_SIZE - 1 :] = [SelectOption(label="More targets…", value=MORE)]
            prompt, control = MENUS[kind]
            items.append(
                menu(f"GM: {prompt}" if attacks.is_the_gms else prompt, control, at, targets)
            )
            items[-1].row, players = players, players + 1
    gm, grey = players + 1, ButtonStyle.secondary
    has_yielded = any(each.out == SURRENDERED.name for each in view.combatants)
    may_begin = not view.begun and len(view.sides) > 1
    may_meet = not view.begun and any(each.able and each.side == PARTY for each in view.combatants)
    join_style = grey if view.begun or view.is_all_seated else ButtonStyle.primary
    # End is last, so that it never takes the place where a thumb expects All attack.
    for shown, label, control, style, row in (
        (True, "Join", ids.Join(), join_style, players),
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
    with_room = [row for row in (players, gm) if sum(each.row == row for each in items) < _ROW_SIZE]
    if with_room and view.shields():
        label = any_shield_label(view.rules)
        items.append(button(label, ids.AnyShield(), at, ButtonStyle.primary, with_room[0]))
    return items


def reveal_menu(view: FightView) -> list[Item]:
    options = [combatant_option(*group) for group in look_alikes(view.hidden)[:MENU_SIZE]]
    return [menu("Reveal…", ids.Reveal(), view.at._replace(step=None), options)] if options else []
