"""What each button and menu does. The names of the actions are stored in old messages."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self

import discord
from discord import ButtonStyle, ui

from bot.cards import components
from bot.cards.tracker import gm_view
from bot.controls import joining, magic, party, pasting, questions
from bot.delivery.dispatcher import Call, dispatcher_of
from bot.delivery.messages import Reply, note, privately
from bot.engine.rolls import Kind
from bot.errors import AgainstTheRules
from bot.service.access import Expired, Stamp
from bot.service.requests import acting, encounter
from bot.service.views.fight import FightView
from bot.service.write.combat import Undo

_MENUS_A_MESSAGE = 5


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


async def _board(call: Call) -> FightView:
    caller = call.caller
    view = await call.services.lookup.view(
        caller.channel_id, caller.user_id, True, caller.family_id
    )
    assert view
    return view


def _ask(question: str, menus: list[components.Item]) -> Reply:
    rows = components.chunks(menus, _MENUS_A_MESSAGE)
    return Reply(private=[note(question, row).private[0] for row in rows])


async def _pick_target(call: Call, kind: Kind, picked: str) -> Reply:
    """A GM with nobody to send against the target is asked whom to act for."""
    access = await call.services.lookup.access(call.caller, call.at)
    if picked == components.MORE:
        view = await _board(call)
        prompt = components.MENUS[kind]
        return _ask(
            prompt, components.menus(prompt, kind, view.at, components.target_options(view))
        )
    target = access.one((int(picked),))
    foes = [each for each in access.mine() if each.side != target.side and each.able]
    if not access.is_gm or len(foes) == 1:
        return await call.play(acting.Attack(kind, (target.id,)))
    view = await _board(call)
    able = [each for each in view.combatants if each.side != target.side and each.able]
    if not able:
        raise AgainstTheRules(f"Nobody can attack {target.name}. Pick a foe of the acting side.")
    able.sort(key=lambda each: (each.side != view.acting, bool(each.deed)))
    options = [components.combatant_option(each) for each in able]
    menus = components.menus("Attacker", "attacker", view.at, options, f"{kind}.{target.id}")
    return _ask(f"Who {'fights' if kind == 'melee' else 'shoots'} {target.name}?", menus)


async def _pick_attacker(call: Call, detail: list[str], picked: str) -> Reply:
    kind: Kind = "melee" if detail[0] == "melee" else "missile"
    return await call.play(acting.Attack(kind, (int(detail[1]),), (int(picked),)))


async def _offer_retreat(call: Call, detail: list[str], picked: str) -> Reply:
    access, view = await call.services.lookup.access(call.caller, call.at), await _board(call)
    own = {
        each.id
        for each in access.fight.combatants.values()
        if each.able and access.may_act_for(each)
    }
    if not picked and len(own) > 1:
        members = sorted(
            (each for each in view.combatants if each.id in own),
            key=lambda each: each.side != view.acting,
        )
        options = [components.combatant_option(each) for each in members]
        return _ask("Who retreats?", components.menus("Who", "retreat", view.at, options))
    leaver = access.actors((int(picked),) if picked else None)[0]
    return note(
        f"How does {leaver.name} leave? A fighting retreat stays in the fight; fleeing is "
        "riskier, and leaves it for good.",
        [
            components.button(
                "Fighting retreat", "leave", view.at, f"{leaver.id}.fighting", ButtonStyle.primary
            ),
            components.button("Flee", "leave", view.at, f"{leaver.id}.flee", ButtonStyle.danger),
        ],
    )


async def _leave(call: Call, detail: list[str], picked: str) -> Reply:
    return await call.play(
        acting.Retreat((int(detail[0]),), "flee" if detail[1] == "flee" else "fighting")
    )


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
    return privately(gm_view(await _board(call)))


async def _form(call: Call, detail: list[str], picked: str) -> Reply:
    return joining.form(call)


async def _paste(call: Call, detail: list[str], picked: str) -> Reply:
    return pasting.form(call)


async def _forget(call: Call, detail: list[str], picked: str) -> Reply:
    await call.services.privacy.forget(call.caller.user_id)
    return note(
        "Done. Your saved sheets and macros are deleted, and your id is in no stored fight."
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
    "melee": lambda call, detail, picked: _pick_target(call, "melee", picked),
    "missile": lambda call, detail, picked: _pick_target(call, "missile", picked),
    "attacker": _pick_attacker,
    "retreat": _offer_retreat,
    "leave": _leave,
    "shield": lambda call, detail, picked: call.play(acting.Shield(None, detail[0])),
    "next": lambda call, detail, picked: call.play(acting.Next()),
    "all": lambda call, detail, picked: call.play(acting.AllAttack()),
    "undo": _offer_undo,
    "undoit": _undo,
    "end": lambda call, detail, picked: call.play(encounter.End()),
    "gm": _gm_view,
    "forget": _forget,
}
