"""The tracker's buttons that run a round, and More…, the menu of all that one can do."""

from collections.abc import Iterator
from contextlib import suppress

from discord import SelectOption

from bot.cogs.combat import controls as combat_controls
from bot.cogs.combat.cards import any_shield_label
from bot.cogs.magic import cards as magic_cards
from bot.cogs.magic import controls as magic_controls
from bot.cogs.magic.cards import power_buttons
from bot.cogs.pack import controls as pack_controls
from bot.cogs.stunts import controls as stunt_controls
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note, offer_buttons
from bot.engine.combat.shields import answerable
from bot.engine.commands import Situation
from bot.engine.conditions import MUTE
from bot.engine.figures import turning_level
from bot.engine.magic.slots import castable, daily_powers, ready_powers
from bot.engine.rolls import Kind
from bot.engine.state import Combatant
from bot.engine.weapons import choose, routine_at
from bot.errors import AgainstTheRules
from bot.notation.spells import read_spell
from bot.notation.stats import is_missile
from bot.notation.tidy import routine_text
from bot.service.access import Access, Stamp
from bot.service.requests import combat, rounds
from bot.service.requests import magic as asks
from bot.service.views.combat import may_attack
from bot.service.views.magic import Choice, power_offers, target_choices
from bot.ui import components as ui_components
from bot.ui import control_ids as ids
from bot.ui.components import button
from bot.ui.markup import clipped

_LATER = "later"
_EDGES = {
    "ambush": Situation(),
    "subdue": Situation(),
    "advantage": Situation(advantage=1),
    "cover": Situation(cover=1),
    "power": Situation(power=True),
    "backstab": Situation(backstab=True, times=2),
}
_VERBS: dict[Kind, str] = {"melee": "Melee", "missile": "Shoot"}


async def initiative(call: Call, control: ids.Initiative) -> Reply:
    return await call.play(rounds.Initiative())


async def done(call: Call, control: ids.Done) -> Reply:
    return await call.play(rounds.Pass())


async def next_step(call: Call, control: ids.Next) -> Reply:
    """Closes the step. With `pace auto`, a power may be all that has kept it open."""
    is_auto = (await call.rules()).options.pace == "auto"
    offer = await _powers_first(call, "Next", control) if is_auto else None
    return offer or await call.play(rounds.Next())


async def all_attack(call: Call, control: ids.AllAttack) -> Reply:
    return await _powers_first(call, "All attack", control) or await call.play(rounds.AllAttack())


async def _powers_first(call: Call, label: str, control: ids.Control) -> Reply | None:
    """Offers the GM the powers that are ready in this step, unless they have been shown them."""
    access = await call.services.lookup.access(call.caller, call.at)
    due = [each for each in power_offers(access.fight, access.rules) if each.is_due]
    assert call.at
    buttons = power_buttons(due, call.at) if access.is_gm else []
    if call.has_been_offered(buttons):
        return None
    reply = note("A power is ready. Use it, or go on without.", [button(label, control, call.at)])
    offer_buttons(reply, buttons)
    return reply


async def offer_more(call: Call, control: ids.More) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    view = await combat_controls.board(call)
    able = [each for each in access.mine() if each.able]
    if not call.picked and len(able) > 1:
        return combat_controls.ask_who("Who acts?", "Who", control, view, able)
    actor = access.actors((int(call.picked),) if call.picked else None, lambda actor: actor.able)[0]
    if not actor.able:
        raise AgainstTheRules(f"{actor.name} can't act ({actor.out or actor.helpless}).")
    options = [
        SelectOption(label=clipped(label, 100), value=value)
        for label, value in _deeds(access, actor)
    ]
    return combat_controls.ask(
        f"What does {actor.name} do?",
        _menus(ids.Deed(actor.id), view.at, options),
    )


def _menus(control: ids.Deed, at: Stamp, options: list[SelectOption]) -> list[ui_components.Item]:
    """Returns the menus of a combatant's deeds.

    The spells that do not fit go in a second menu, so that they crowd out nothing else.
    """
    size = ui_components.MENU_SIZE
    spells = [each for each in options if each.value.startswith("cast.")]
    over = len(options) - size
    if not 0 < over <= min(len(spells), size):
        return ui_components.menus("Action", control, at, options)
    rest = spells[-over:]
    first = ui_components.menus(
        "Action", control, at, [option for option in options if option not in rest]
    )
    return [*first, ui_components.menu("More spells", control, at, rest)]


async def deed(call: Call, control: ids.Deed) -> Reply:
    """Carries out the deed that was picked, or asks for its target if it needs one."""
    access = await call.services.lookup.access(call.caller, call.at)
    view = await combat_controls.board(call)
    actor = access.own((control.actor,))[0]
    what, _, which = call.picked.partition(".")
    who = (actor.id,)
    match what:
        case "turn":
            return await call.play(asks.Turn(who))
        case "parry":
            return await call.play(combat.Parry(who))
        case "shield":
            return await call.play(combat.Shield(who))
        case "wield":
            routine = ids.keyed(int(which), actor.stats.routines, routine_text)
            return await call.play(rounds.Wield(who, actor.stats.routines.index(routine)))
        case "rear" | "front":
            return await call.play(combat.TakeRank(who, rear=what == "rear"))
        case "power":
            return magic_controls.offer_power(call, access, ids.Power(actor.id, int(which)))
        case "item":
            return await pack_controls.offer(call, ids.UseItem(actor.id, int(which)))
        case "try":
            return await stunt_controls.offer_trying(call, ids.TryAs(actor.id))
        case "ammunition":
            shot = ids.ShootWith(actor.id, int(which))
            return combat_controls.ask_target("Target", shot, view, access, actor.side, "missile")
        case "cast":
            spell = read_spell(ids.keyed(int(which), castable(actor), str))
            if not spell.effect or spell.effect.on_caster:
                return await call.play(asks.Cast(spell.name, who))
            choices = [
                *target_choices(access.fight, actor, spell.effect)[: ui_components.MENU_SIZE - 1],
                Choice("Pick when it goes off", _LATER),
            ]
            cast = ids.CastAt(actor.id, int(which))
            menu = magic_cards.targets_menu(
                "Targets", cast, view.at, choices, spell.effect.takes_one
            )
            return note(f"{actor.name} casts {spell.name} on…", [menu])
        case _:
            attack = ids.decode(ids.EdgeAttack, f"{actor.id}.{call.picked}")
            return combat_controls.ask_target(
                "Target", attack, view, access, actor.side, attack.kind
            )


async def cast_at(call: Call, control: ids.CastAt) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    actor = access.own((control.caster,))[0]
    spell = ids.keyed(control.spell, castable(actor), str)
    targets = None if _LATER in call.picks else magic_controls.targets(call, access, spell)
    return await call.play(asks.Cast(spell, (actor.id,), targets))


async def attack_with_edge(call: Call, control: ids.EdgeAttack) -> Reply:
    situation = _EDGES[control.edge]
    return await combat_controls.attack(
        call,
        control.kind,
        call.picked,
        control.attacker,
        situation,
        subdue=control.edge == "subdue",
    )


def _deeds(access: Access, actor: Combatant) -> Iterator[Choice]:
    fight, stats = access.fight, actor.stats
    open_hits = (hit for hit in fight.hits if hit.victim == actor.id)
    if actor.player is None and answerable(fight, access.rules, open_hits):
        # A button under the hit's card would tell everyone.
        yield Choice(any_shield_label(access.rules), "shield")
    if not actor.condition_among(MUTE):
        for spell in castable(actor):
            yield Choice(f"Cast {read_spell(spell).name.lower()}", f"cast.{ids.key_of(spell)}")
    if turning_level(stats):
        yield Choice("Turn the undead", "turn")
    daily = daily_powers(actor)
    for power in ready_powers(actor):
        left = f" ({daily[power.name]} left today)" if power.name in daily else ""
        yield Choice(f"Use {power.name}{left}", f"power.{ids.key_of(power.name)}")
    yield from pack_controls.item_choices(actor)
    if "parrying" in access.rules.features and not (actor.attacks_owed or actor.casting):
        yield Choice("Parry", "parry")
    for place, routine in enumerate(stats.routines):
        if not is_missile(routine) and place != choose(actor, "melee"):
            weapon = routine_text(routine)
            yield Choice(f"Change to {weapon}", f"wield.{ids.key_of(weapon)}")
    if not fight.is_decided():
        yield from _attacks(access, actor)
        # One who has fought already in this round can still choose how the next blows fall.
        may_begin = actor.foes and not actor.is_subduing and fight.can_strike(actor)
        if may_begin or may_attack(fight, access.rules, actor, "melee"):
            yield Choice("Melee to subdue", "melee.subdue")
    if actor.is_in_rear:
        yield Choice("Move to the front", "front")
    else:
        yield Choice("Move to the rear", "rear")
    yield Choice("Try something", "try")


def _attacks(access: Access, actor: Combatant) -> Iterator[Choice]:
    rules = access.rules
    for kind, verb in _VERBS.items():
        has_weapon = kind == "melee" or choose(actor, kind) is not None
        if not (has_weapon and may_attack(access.fight, rules, actor, kind)):
            continue
        if actor.is_ambushing:  # The tracker's menus are for the side whose step it is.
            yield Choice(f"{verb} from ambush", f"{kind}.ambush")
        if kind == "melee" and "backstab" in rules.features and actor.stats.calling == "Thief":
            yield Choice("Backstab", "melee.backstab")
        if kind == "missile":
            yield from pack_controls.ammunition_choices(actor)
        yield Choice(f"{verb} with advantage", f"{kind}.advantage")
        yield Choice(f"{verb} against cover", f"{kind}.cover")
        if uses := rules.power_uses(actor):
            with suppress(AgainstTheRules):  # The uses may be another weapon's.
                rules.admit_attack(actor, routine_at(actor, choose(actor, kind)), _EDGES["power"])
                yield Choice(f"{verb} with the weapon's power ({uses} left)", f"{kind}.power")
