"""Try something and Rule on it, which each open a form, and the answers to those forms."""

from dataclasses import replace

from bot.cogs.stunts import forms
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.engine.stunts.rulings import NotWaiting, waiting
from bot.errors import Refusal, UnknownName
from bot.service.access import Expired, Stamp
from bot.service.requests.stunts import Try, require_referee
from bot.service.views.magic import chosen
from bot.service.views.stunts import stunt_view, ways_to_rule
from bot.ui import control_ids as ids
from bot.ui.components import button
from bot.ui.forms import Form


async def offer_trying(call: Call, control: ids.TryAs) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    actor = access.own((control.actor,))[0]
    return _opening(call, forms.trying(access.fight, actor), "Try something", control)


async def submit_trying(call: Call) -> Reply:
    control, typed = _opened_by(call, ids.TryAs), call.typed
    access = await call.services.lookup.access(call.caller, call.at)
    try:
        picked = typed.get("target")
        targets = chosen(access.fight, [picked]) if picked else None
        if picked and not targets:
            raise UnknownName("That target has left the fight. Pick another, or none.")
        return await call.play(Try(typed["what"], targets, (control.actor,)))
    except Refusal as refusal:
        return _to_mend(call, control, refusal)


async def offer_ruling(call: Call, control: ids.RuleOn) -> Reply:
    access = await call.services.lookup.access(call.caller, call.at)
    require_referee(access)
    try:
        stunt = waiting(access.fight, control.stunt)
    except NotWaiting as refusal:
        return _used(call, control, note(str(refusal)))
    form = forms.ruling(stunt_view(access.fight, stunt), ways_to_rule(access.fight, stunt))
    return _opening(call, form, "Rule on it", control)


async def submit_ruling(call: Call) -> Reply:
    control, typed = _opened_by(call, ids.RuleOn), call.typed
    access = await call.services.lookup.access(call.caller, call.at)
    require_referee(access)
    try:
        ways = ways_to_rule(access.fight, waiting(access.fight, control.stunt))
        if not (way := next((each for each in ways if forms.key_of(each) == typed["how"]), None)):
            raise Refusal("The stunt can no longer be decided in that way. Pick another.")
        reply = await call.play(replace(way, follows=typed.get("effect", "")))
    except NotWaiting as refusal:
        reply = note(str(refusal))
    except Refusal as refusal:
        return _to_mend(call, control, refusal)
    return _used(call, control, reply)


def _opening(call: Call, form: Form, label: str, control: ids.Control) -> Reply:
    """Opens a form, with what was typed in it if it has been refused.

    It is good for the whole fight, since the step may close while the user types.
    """
    at = _whole_fight(call)
    reply = note(f"{form.title}.", [button(label, control, at)])
    typed = call.unfinished.get(_draft_key(call, control), {})
    reply.modal = form.modal(typed, f"{at.fight}.{ids.detail_of(control)}")
    return reply


def _opened_by(call: Call, kind: type[ids.C]) -> ids.C:
    """Returns the control that opened the form which was sent, and points the call at its fight."""
    fight, _, detail = call.form_detail.partition(".")
    if not fight.isdecimal():
        raise Expired
    call.at, control = Stamp(int(fight), None), ids.decode(kind, detail)
    call.unfinished.pop(_draft_key(call, control), None)
    return control


def _to_mend(call: Call, control: ids.Control, refusal: Refusal) -> Reply:
    """Keeps what was typed, and returns the refusal with a button that opens the form again."""
    call.unfinished[_draft_key(call, control)] = call.typed
    return note(str(refusal), [button("Mend it", control, _whole_fight(call))])


def _used(call: Call, control: ids.RuleOn, reply: Reply) -> Reply:
    reply.used = (ids.encode(control, _whole_fight(call)),)
    return reply


def _draft_key(call: Call, control: ids.Control) -> tuple[int, str]:
    identity = ids.encode(control, _whole_fight(call))
    return call.caller.user_id, f"{identity} in {call.caller.channel_id}"


def _whole_fight(call: Call) -> Stamp:
    assert call.at
    return Stamp(call.at.fight, None)
