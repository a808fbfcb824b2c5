"""What each button and menu does. The names of the actions are stored in old messages."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from bot.cards.tracker import gm_view
from bot.cogs import controls, joining
from bot.cogs.desk import Visit, desk_of
from bot.cogs.messages import Reply, note, privately, reply_to
from bot.engine.rolls import Kind
from bot.errors import AgainstTheRules
from bot.service import requests
from bot.service.requests import Strike
from bot.service.views import FightView, Step

_MENUS_A_MESSAGE = 5


class Click(ui.DynamicItem[ui.Item[Any]], template=controls.TEMPLATE):
    """Reloads the fight on each use, so it needs no memory of the message that it is on."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        action, fight, step, detail = self.template.findall(self.custom_id)[0]
        data: Any = interaction.data
        picked = next(iter(data.get("values", ())), "")

        async def work(visit: Visit) -> Reply:
            visit.at = Step(int(fight), int(step) if step else None)
            return await _ACTIONS[action](visit, detail.split("."), picked)

        await desk_of(interaction).answer(interaction, f"the {action} control", work)


async def _board(visit: Visit) -> FightView:
    view = await visit.services.combat.view(visit.caller.channel_id, visit.caller.user_id, True)
    assert view
    return view


def _ask(question: str, menus: list[controls.Item]) -> Reply:
    rows = controls.chunks(menus, _MENUS_A_MESSAGE)
    return Reply(private=[note(question, row).private[0] for row in rows])


async def _pick_target(visit: Visit, kind: Kind, picked: str) -> Reply:
    """A GM with nobody to send against the target is asked whom to act for."""
    seat = await visit.services.combat.seat(visit.caller, visit.at)
    if picked == controls.MORE:
        view = await _board(visit)
        prompt = controls.MENUS[kind]
        return _ask(prompt, controls.menus(prompt, kind, view.at, controls.target_options(view)))
    target = seat.one((int(picked),))
    foes = [each for each in seat.mine() if each.side != target.side and each.able]
    if not seat.is_gm or len(foes) == 1:
        return await visit.play(requests.attack, Strike(kind, (target.id,)))
    view = await _board(visit)
    able = [each for each in view.members if each.side != target.side and each.able]
    if not able:
        raise AgainstTheRules(f"Nobody can attack {target.name}. Pick a foe of the acting side.")
    able.sort(key=lambda each: (each.side != view.acting, bool(each.deed)))
    options = [controls.member_option(each) for each in able]
    menus = controls.menus("Attacker", "attacker", view.at, options, f"{kind}.{target.id}")
    return _ask(f"Who {'fights' if kind == 'melee' else 'shoots'} {target.name}?", menus)


async def _pick_attacker(visit: Visit, detail: list[str], picked: str) -> Reply:
    kind: Kind = "melee" if detail[0] == "melee" else "missile"
    return await visit.play(requests.attack, Strike(kind, (int(detail[1]),), (int(picked),)))


async def _offer_retreat(visit: Visit, detail: list[str], picked: str) -> Reply:
    seat, view = await visit.services.combat.seat(visit.caller, visit.at), await _board(visit)
    own = {
        each.id for each in seat.fight.combatants.values() if each.able and seat.may_act_for(each)
    }
    if not picked and len(own) > 1:
        members = sorted(
            (each for each in view.members if each.id in own),
            key=lambda each: each.side != view.acting,
        )
        options = [controls.member_option(each) for each in members]
        return _ask("Who retreats?", controls.menus("Who", "retreat", view.at, options))
    leaver = seat.actors((int(picked),) if picked else None)[0]
    return note(
        f"How does {leaver.name} leave? A fighting retreat stays in the fight; fleeing is "
        "riskier, and leaves it for good.",
        [
            controls.button(
                "Fighting retreat", "leave", view.at, f"{leaver.id}.fighting", ButtonStyle.primary
            ),
            controls.button("Flee", "leave", view.at, f"{leaver.id}.flee", ButtonStyle.danger),
        ],
    )


async def _leave(visit: Visit, detail: list[str], picked: str) -> Reply:
    return await visit.play(
        requests.retreat, (int(detail[0]),), "flee" if detail[1] == "flee" else "fighting"
    )


async def _offer_undo(visit: Visit, detail: list[str], picked: str) -> Reply:
    assert visit.at
    change = await visit.services.combat.last_change(visit.caller, visit.at)
    confirm = controls.button(
        "Undo it", "undoit", Step(change.number, None), change.basis, ButtonStyle.danger
    )
    return note(f"Take back {change.label}, and all that it set off?", [confirm])


async def _undo(visit: Visit, detail: list[str], picked: str) -> Reply:
    assert visit.at
    return reply_to(
        await visit.services.combat.undo(visit.caller, (visit.at.fight, int(detail[0])))
    )


async def _gm_view(visit: Visit, detail: list[str], picked: str) -> Reply:
    seat = await visit.services.combat.seat(visit.caller, visit.at)
    seat.require_gm("see that", "The tracker shows all that you know.")
    return privately(gm_view(await _board(visit)))


async def _form(visit: Visit, detail: list[str], picked: str) -> Reply:
    return joining.form()


async def _forget(visit: Visit, detail: list[str], picked: str) -> Reply:
    await visit.services.privacy.forget(visit.caller.user_id)
    return note("Done. Your saved sheets are deleted, and your id is in no stored fight.")


_ACTIONS: dict[str, Callable[[Visit, list[str], str], Awaitable[Reply]]] = {
    "join": lambda visit, detail, picked: joining.offer_join(visit),
    "choose": lambda visit, detail, picked: joining.choose(visit, picked),
    "form": _form,
    "init": lambda visit, detail, picked: visit.play(requests.initiative),
    "melee": lambda visit, detail, picked: _pick_target(visit, "melee", picked),
    "missile": lambda visit, detail, picked: _pick_target(visit, "missile", picked),
    "attacker": _pick_attacker,
    "retreat": _offer_retreat,
    "leave": _leave,
    "shield": lambda visit, detail, picked: visit.play(requests.shield, None, detail[0]),
    "next": lambda visit, detail, picked: visit.play(requests.next_step),
    "all": lambda visit, detail, picked: visit.play(requests.all_attack),
    "undo": _offer_undo,
    "undoit": _undo,
    "end": lambda visit, detail, picked: visit.play(requests.end),
    "gm": _gm_view,
    "forget": _forget,
}
