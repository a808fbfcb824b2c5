"""What each button and menu does. The names of the actions are stored in old messages."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from bot.cards import components
from bot.cards.tracker import gm_view
from bot.controls import fighting, joining, magic, more, party, pasting, questions
from bot.delivery.dispatcher import Call, dispatcher_of
from bot.delivery.messages import Reply, note, privately
from bot.service.access import Expired, Stamp
from bot.service.requests import acting, encounter
from bot.service.requests.ambush import Reveal
from bot.service.views.fight import look_alikes
from bot.service.write.combat import Undo


class Click(ui.DynamicItem[ui.Item[Any]], template=components.TEMPLATE):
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

        async def work(call: Call) -> Reply:
            call.at = Stamp(int(fight), int(step) if step else None)
            return await ACTIONS[action](call, detail.split("."), picked)

        await dispatcher_of(interaction).answer(interaction, f"the {action} control", work)


async def _offer_undo(call: Call, detail: list[str], picked: str) -> Reply:
    assert call.at
    view = await call.services.lookup.view(call.caller.channel_id)
    if not view or call.at not in (view.at, view.at._replace(step=None)):
        raise Expired
    change = await call.services.lookup.last_change(call.caller)
    at, detail = (
        Stamp(abs(change.number), None),
        [str(change.basis), *["party"] * (change.number < 0)],
    )
    confirm = components.button("Undo it", "undoit", at, ".".join(detail), ButtonStyle.danger)
    return note(f"Take back {change.label}, and all that it set off?", [confirm])


async def _undo(call: Call, detail: list[str], picked: str) -> Reply:
    assert call.at
    return await call.play(
        Undo((-call.at.fight if "party" in detail else call.at.fight, int(detail[0])))
    )


async def _gm_view(call: Call, detail: list[str], picked: str) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    access.require_gm("see that", "The tracker shows all that you know.")
    view = await fighting.board(call)
    reply = privately(gm_view(view))
    reply.private[-1].controls = components.reveal_menu(view)
    return reply


async def _reveal(call: Call, detail: list[str], picked: str) -> Reply:
    await call.services.lookup.access(call.caller, call.at)
    groups = look_alikes((await fighting.board(call)).hidden)
    who = [each.id for group in groups if str(group[0].id) == picked.lstrip("g") for each in group]
    if not who:
        raise Expired
    return await call.play(Reveal(tuple(who)))


async def _meet(call: Call, detail: list[str], picked: str) -> Reply:
    """When a player chooses, the GM has a button for the reaction."""
    choice: Any = detail[0]
    reply = await call.play(acting.Meet(choice))
    if call.at and choice != "flee" and not reply.private:
        reply.public[-1].controls = [
            components.button("GM: reaction", "reaction", call.at._replace(step=None))
        ]
    return reply


async def _reaction(call: Call, detail: list[str], picked: str) -> Reply:
    (await call.services.lookup.access(call.caller, call.at)).require_gm("see the reaction")
    return note(f"Reaction: {(await fighting.board(call)).reaction}")


async def _form(call: Call, detail: list[str], picked: str) -> Reply:
    return joining.form(call)


async def _paste(call: Call, detail: list[str], picked: str) -> Reply:
    return pasting.form(call)


async def _forget(call: Call, detail: list[str], picked: str) -> Reply:
    await call.services.privacy.forget(call.caller.user_id)
    return note(
        "Done. What you saved and your fights in direct messages are deleted, and your id is in "
        "no stored fight."
    )


ACTIONS: dict[str, Callable[[Call, list[str], str], Awaitable[Reply]]] = {
    "join": lambda call, detail, picked: joining.offer_join(call),
    "choose": lambda call, detail, picked: joining.choose(call, picked),
    "form": _form,
    "paste": _paste,
    "aim": magic.aim,
    "person": magic.person,
    "power": magic.power,
    "enroll": joining.enroll,
    "award": party.award,
    "level": party.level,
    "grant": party.grant,
    "sheet": party.update_sheet,
    "update": party.update_party,
    "value": lambda call, detail, picked: questions.answer(call, detail[0], picked),
    "init": lambda call, detail, picked: call.play(acting.Initiative()),
    "melee": lambda call, detail, picked: fighting.pick_target(call, "melee", picked),
    "missile": lambda call, detail, picked: fighting.pick_target(call, "missile", picked),
    "attacker": fighting.pick_attacker,
    "retreat": fighting.offer_retreat,
    "leave": fighting.leave,
    "details": fighting.details,
    "quickshield": fighting.quick_shield,
    "anyshield": lambda call, detail, picked: call.play(acting.Shield(None)),
    "done": lambda call, detail, picked: call.play(acting.Pass()),
    "meet": _meet,
    "more": more.offer,
    "deed": more.deed,
    "castat": more.cast_at,
    "edge": more.attack_with_edge,
    "reaction": _reaction,
    "shield": lambda call, detail, picked: call.play(acting.Shield(None, detail[0])),
    "next": lambda call, detail, picked: call.play(acting.Next()),
    "all": lambda call, detail, picked: call.play(acting.AllAttack()),
    "undo": _offer_undo,
    "undoit": _undo,
    "end": lambda call, detail, picked: call.play(encounter.End()),
    "gm": _gm_view,
    "reveal": _reveal,
    "forget": _forget,
}
