"""The card that answers a command, with the buttons that go under it."""

import discord

from bot.cogs.combat.cards import any_shield_label, shield_buttons
from bot.cogs.dungeon.cards import result_buttons
from bot.cogs.encounter.cards import room_card
from bot.cogs.magic.cards import aim_controls, power_buttons
from bot.cogs.party.cards import offers, party_buttons, room_buttons, unawarded
from bot.cogs.story import story
from bot.cogs.stunts.cards import ruling_buttons
from bot.cogs.totals import foot, is_battle, totals
from bot.delivery.messages import (
    Mentions,
    Message,
    Reply,
    add_buttons,
    offer_buttons,
    paged,
    publicly,
)
from bot.engine import events
from bot.engine.events import AnyEvent
from bot.notation.text import round_name
from bot.service.access import Stamp
from bot.service.views.combat import ShieldOffer
from bot.service.write.report import Report
from bot.ui import control_ids as ids
from bot.ui.components import BUTTONS_A_MESSAGE, button
from bot.ui.markup import dotted, mention, party_name, text
from bot.ui.pages import Color, pages


def reply_to(report: Report, quick: str = "") -> Reply:
    """Returns a command's cards, with their buttons.

    `quick` is the key that a quick roll is kept under.
    """
    above = caption(report, report.public)
    if report.is_quiet:
        told = paged(public_card(report), above)
        reply = Reply(private=told, changed=True, other_fights=report.other_fights, has_worked=True)
        reply.ping = report.pings
        return reply
    reply, at = publicly(public_card(report), above), Stamp(report.fight, None)
    if report.asked_of or any(isinstance(event, events.Offered) for event in report.public):
        reply.public[0].mentions = Mentions.NOTIFY
    buttons = shield_buttons(report.shields, at, quick) if report.shields else []
    next_steps = [*party_buttons(report), *offers(report), *result_buttons(report)]
    next_steps += ruling_buttons(report.stunts, report.fight)
    if report.version and is_battle(report.public):
        buttons = [button("Details", ids.Details(report.version), at)]
        if report.shields:
            label = any_shield_label(report.rules)
            buttons.append(button(label, ids.AnyShield(), at, discord.ButtonStyle.primary))
    elif not (quick or next_steps) and len(buttons) <= BUTTONS_A_MESSAGE:
        reply.hits = tuple(each.hit for each in report.shields)
    add_buttons(reply.public, [*buttons, *next_steps])
    reply.stunts = frozenset(stunt.id for stunt in report.stunts)
    for offer in report.aims[-1:]:
        reply.public[-1].controls = aim_controls(offer, Stamp(0, None), report.party)
    reply.private = paged(private_card(report), caption(report, report.private))
    if report.room_notes:
        reply.private += paged(room_card(report.room_notes), "")
        reply.private[-1].controls = room_buttons(report)
    reply.private += private_shields(report.secret_shields, at)
    if report.powers:
        reply.private.append(Message("Powers that are ready:"))
        offer_buttons(reply, power_buttons(report.powers, Stamp(report.fight, report.step)))
    reply.discreet = report.discreet
    reply.changed = bool(report.fight and report.public) or report.changes_mentions
    reply.other_fights = report.other_fights
    reply.ping, reply.is_routine = report.pings, report.is_routine
    reply.has_worked = not any(
        isinstance(each, events.Asked | events.AskedToSit | events.Offered)
        for each in report.public
    )
    return reply


def private_shields(offers: list[ShieldOffer], at: Stamp) -> list[Message]:
    """Returns one message of Shield buttons for the GM, if there are any. /shield has the rest."""
    buttons = shield_buttons(offers[:BUTTONS_A_MESSAGE], at)
    return [Message("Only you can see these shields:", controls=buttons)] if buttons else []


def public_card(report: Report) -> list[discord.Embed]:
    remarks = () if report.discreet else report.remarks
    return _card(report, report.public, remarks, private=False)


def private_card(report: Report) -> list[discord.Embed]:
    remarks = report.remarks if report.discreet else ()
    return _card(report, report.private, remarks, private=True)


def caption(report: Report, happened: list[AnyEvent]) -> str:
    """Returns mentions of the users that a card is about, for the content above it."""
    lines = []
    for event in happened:
        if isinstance(event, events.HandedOver):
            lines.append(f"The GM is now {mention(event.gm)}.")
        elif isinstance(event, events.RoleGiven):
            when = "now" if event.role == "co-gm" else "no longer"
            lines.append(f"{mention(event.gm)} is {when} a co-GM.")
        elif isinstance(event, events.Offered):
            role = "a co-GM" if event.role else "the GM"
            lines.append(f"{mention(event.gm)} is asked to be {role}.")
        elif isinstance(event, events.AskedToSit):
            lines.append(f"{mention(event.player)} is new here.")
        elif isinstance(event, events.Edited) and event.player:
            lines.append(f"Now run by {mention(event.player)}.")
    if report.asked_of:
        lines.append(f"This waits for {' or '.join(map(mention, report.asked_of))}.")
    if report.which_party:
        lines.append(party_name(report.which_party))
    return "\n".join(dict.fromkeys(lines))  # A whole group may go to one player.


def _card(
    report: Report, happened: list[AnyEvent], remarks: tuple[str, ...], private: bool
) -> list[discord.Embed]:
    if not happened:
        return []
    is_summed = report.version and is_battle(happened)
    told = happened
    if report.is_decided:
        told = [
            event for event in happened if not (isinstance(event, events.StepOpened) and event.side)
        ]
    lines = (totals if is_summed else story)(told, report.rules)
    if told != happened:
        lines.append("🏁 The fight is decided.")
    lines += [text(remark) for remark in remarks if remark]
    lines += unawarded(report.old_spoils)
    if not is_summed:
        lines += foot(happened)
    has_blows = any(isinstance(event, events.Attacked) for event in happened)
    color = Color.BLOWS if has_blows else Color.NEWS
    title = dotted(_title(report, happened), private and "GM only")
    legend = report.rules.words.legend if has_blows and report.has_legend else ""
    return pages(title, lines, Color.PRIVATE if private else color, legend)


def _title(report: Report, happened: list[AnyEvent]) -> str:
    """Returns a title that says what the card begins with, and in which round that happened."""
    first, action = happened[0], report.action
    this_round = [each for each in happened if each.round == first.round]
    has_blows = any(isinstance(each, events.Attacked) for each in this_round)
    is_in_a_step = any(isinstance(each, events.StepOpened) for each in this_round)
    if isinstance(first, events.RoundOpened):
        action = "Initiative"
    elif action == "Next" and has_blows:  # `Next · round 1` would read as the next round.
        action = "Blows"
    elif action == "Next" and any(isinstance(each, events.SpellResolved) for each in this_round):
        action = "Spells"
    elif action == "Next":
        return round_name(first.round).capitalize()
    has_round = first.round or (report.fight and (has_blows or is_in_a_step))
    return dotted(action, has_round and round_name(first.round))
