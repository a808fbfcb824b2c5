"""Routes each use of a button, a menu or a form to its feature's handler."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

import discord
from discord import ui

from bot.cogs import questions
from bot.cogs.anywhere import BotAbsent
from bot.cogs.combat import controls as combat_controls
from bot.cogs.dungeon import controls as dungeon_controls
from bot.cogs.encounter import controls as encounter_controls
from bot.cogs.encounter import joining
from bot.cogs.general import commands as general_commands
from bot.cogs.general.help import controls as help_controls
from bot.cogs.magic import controls as magic_controls
from bot.cogs.pack import controls as pack_controls
from bot.cogs.party import controls as party_controls
from bot.cogs.party import rests, rolling_up, treasure
from bot.cogs.preview import controls as preview_controls
from bot.cogs.preview import forms as preview_forms
from bot.cogs.rounds import controls as rounds_controls
from bot.cogs.sheet import controls as sheet_controls
from bot.cogs.stunts import controls as stunt_controls
from bot.cogs.stunts import forms as stunt_forms
from bot.cogs.tables import controls as table_controls
from bot.delivery.call import Call, Work
from bot.delivery.dispatcher import dispatcher_of
from bot.delivery.messages import Reply
from bot.service.access import Expired, Stamp
from bot.ui import control_ids as ids
from bot.ui import forms

FORMS: dict[str, Work] = {
    preview_forms.JOIN.name: preview_controls.submit_join,
    preview_forms.CHARACTER.name: partial(preview_controls.submit_save, "character"),
    preview_forms.MONSTER.name: partial(preview_controls.submit_save, "monster"),
    preview_forms.MENDING: preview_controls.submit_mended,
    rolling_up.NAME_FORM: rolling_up.submit,
    stunt_forms.TRYING: stunt_controls.submit_trying,
    stunt_forms.RULING: stunt_controls.submit_ruling,
    sheet_controls.GEAR.name: sheet_controls.submit_gear,
    treasure.FORM_NAME: treasure.submit,
    table_controls.FORM.name: table_controls.submit,
}
# Only these controls work where the bot is absent. A server that removed it still shows the rest.
_ANYWHERE = {
    ids.action_of(kind) for kind in (ids.HelpTopic, ids.Forget, ids.TableForm, ids.MendTable)
}
_FORMS_ANYWHERE = {table_controls.FORM.name}


class Click(ui.DynamicItem[ui.Item[Any]], template=ids.TEMPLATE):
    """Any of the bot's buttons or menus.

    It reloads the fight on each use, so it needs no memory of the message that it is on.
    """

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        action, fight, step, detail = self.template.findall(self.custom_id)[0]

        async def work(call: Call) -> Reply:
            if action not in ACTIONS:
                raise Expired
            if call.caller.is_bot_absent and action not in _ANYWHERE:
                raise BotAbsent
            call.at = Stamp(int(fight), int(step) if step else None)
            return await ACTIONS[action](call, detail)

        await dispatcher_of(interaction).answer(interaction, f"the {action} control", work)


async def on_form(interaction: discord.Interaction) -> None:
    """Answers a form that has been sent. Its id begins with the form's name, up to a colon."""
    assert interaction.data
    sent = str(interaction.data.get("custom_id"))
    name = sent.removeprefix(forms.PREFIX).partition(":")[0]

    async def work(call: Call) -> Reply:
        if call.caller.is_bot_absent and name not in _FORMS_ANYWHERE:
            raise BotAbsent
        return await FORMS[name](call)

    if sent.startswith(forms.PREFIX) and name in FORMS:
        await dispatcher_of(interaction).answer(interaction, f"the {name} form", work)


def _route(
    kind: type[ids.C], handler: Callable[[Call, ids.C], Awaitable[Reply]]
) -> tuple[str, Callable[[Call, str], Awaitable[Reply]]]:
    """Returns an entry of `ACTIONS`. Its signature has mypy check that the handler takes `kind`."""

    async def handle(call: Call, detail: str) -> Reply:
        control, at = ids.decode(kind, detail), call.at  # A handler may point the call elsewhere.
        reply = await handler(call, control)
        if at and reply.has_worked:
            reply.used = tuple(ids.encode(each, at) for each in control.uses_up())
        return reply

    return ids.action_of(kind), handle


ACTIONS = dict(
    [
        _route(ids.Join, joining.join_fight),
        _route(ids.JoinParty, joining.join_party),
        _route(ids.ChooseCharacter, joining.choose),
        _route(ids.CharacterForm, preview_controls.open_join_form),
        _route(ids.RollUp, rolling_up.roll_to_join),
        _route(ids.PickClass, rolling_up.pick_class),
        _route(ids.JoinAs, rolling_up.join_as),
        _route(ids.MonsterForm, preview_controls.open_save_form),
        _route(ids.SheetForm, preview_controls.open_save_form),
        _route(ids.TableForm, table_controls.open_blank_form),
        _route(ids.MendTable, table_controls.mend),
        _route(ids.Accept, preview_controls.accept),
        _route(ids.Mend, preview_controls.edit),
        _route(ids.Fix, preview_controls.old_fix),
        _route(ids.FixForm, preview_controls.old_fix),
        _route(ids.PickValue, questions.pick_value),
        _route(ids.Answer, questions.answer),
        _route(ids.Initiative, rounds_controls.initiative),
        _route(ids.Meet, encounter_controls.meet),
        _route(ids.Melee, combat_controls.pick_target),
        _route(ids.Missile, combat_controls.pick_target),
        _route(ids.Ahead, combat_controls.order_ahead),
        _route(ids.Attacker, combat_controls.pick_attacker),
        _route(ids.Retreat, combat_controls.offer_retreat),
        _route(ids.Leave, combat_controls.leave),
        _route(ids.Done, rounds_controls.done),
        _route(ids.Next, rounds_controls.next_step),
        _route(ids.AllAttack, rounds_controls.all_attack),
        _route(ids.End, encounter_controls.end),
        _route(ids.Details, combat_controls.details),
        _route(ids.Shield, combat_controls.shield),
        _route(ids.AnyShield, combat_controls.any_shield),
        _route(ids.QuickShield, combat_controls.quick_shield),
        _route(ids.More, rounds_controls.offer_more),
        _route(ids.Deed, rounds_controls.deed),
        _route(ids.CastAt, rounds_controls.cast_at),
        _route(ids.EdgeAttack, rounds_controls.attack_with_edge),
        _route(ids.Aim, magic_controls.pick_targets),
        _route(ids.Memorize, sheet_controls.memorize),
        _route(ids.ForgetSpell, sheet_controls.memorize),
        _route(ids.Person, magic_controls.person),
        _route(ids.Power, magic_controls.power),
        _route(ids.UseItem, pack_controls.use_on),
        _route(ids.ShootWith, pack_controls.shoot_with),
        _route(ids.TryAs, stunt_controls.offer_trying),
        _route(ids.RuleOn, stunt_controls.offer_ruling),
        _route(ids.Award, party_controls.award),
        _route(ids.ShowParty, party_controls.show_party),
        _route(ids.OfferRest, rests.offer_rest),
        _route(ids.Rest, rests.rest),
        _route(ids.Treasure, treasure.open_form),
        _route(ids.MySheet, sheet_controls.my_sheet),
        _route(ids.ShowSheet, sheet_controls.show_sheet),
        _route(ids.PickFeat, sheet_controls.pick_feat),
        _route(ids.AimFeat, sheet_controls.aim_feat),
        _route(ids.TakeRank, sheet_controls.take_rank),
        _route(ids.AddGear, sheet_controls.offer_gear),
        _route(ids.NextTurn, dungeon_controls.next_turn),
        _route(ids.Light, dungeon_controls.light),
        _route(ids.GoHome, dungeon_controls.offer_home),
        _route(ids.MeetWanderer, dungeon_controls.meet_wanderer),
        _route(ids.LevelUp, party_controls.level),
        _route(ids.Grant, party_controls.give_verdict),
        _route(ids.Decline, party_controls.give_verdict),
        _route(ids.UpdateSheet, party_controls.update_sheet),
        _route(ids.UpdateParty, party_controls.update_party),
        _route(ids.Checks, dungeon_controls.offer_checks),
        _route(ids.CheckAs, dungeon_controls.make_check),
        _route(ids.BlindResult, dungeon_controls.show_result),
        _route(ids.Undo, encounter_controls.offer_undo),
        _route(ids.ConfirmUndo, encounter_controls.confirm_undo),
        _route(ids.GmView, encounter_controls.show_view),
        _route(ids.Reveal, encounter_controls.reveal),
        _route(ids.Front, combat_controls.set_front),
        _route(ids.Reaction, encounter_controls.reaction),
        _route(ids.HelpTopic, help_controls.open_topic),
        _route(ids.Forget, general_commands.forget),
    ]
)
