"""The party's card, and the lines and buttons for what it does."""

from collections.abc import Sequence
from itertools import chain
from typing import assert_never

import discord
from discord import ButtonStyle

from bot.cogs.dungeon import cards as dungeon_cards
from bot.cogs.dungeon.cards import next_turn_button, turn_buttons
from bot.cogs.effects.cards import beyond_health, condition_text
from bot.cogs.magic.cards import uses_left
from bot.cogs.sheet.cards import progress_text
from bot.engine import events
from bot.engine.state import Spoils
from bot.notation.coins import GP, coins_text
from bot.notation.text import plural
from bot.service.access import Stamp
from bot.service.views.party import MemberView, PartyView
from bot.service.write.report import Report
from bot.ui import control_ids as ids
from bot.ui import markup
from bot.ui.components import ROWS_A_MESSAGE, Item, button
from bot.ui.markup import bold, dotted, faces, mention, names, text
from bot.ui.pages import pages

_TITLE = "The party"
_YES = {events.Asked: "Confirm", events.AskedToSit: "Admit", events.Offered: "Accept"}


def party_line(event: events.PartyEvent) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.Asked():
            return f"✋ {text(event.command)}\nThat {text(event.reason)}, so the GM confirms it."
        case events.AskedToSit():
            return _asked_to_sit(event)
        case events.Offered():
            return "🤝 Nothing changes until they press **Accept**."
        case events.Declined():
            return f"Declined: {text(event.command)}"
        case events.Rested():
            return "\n".join(rested(event))
        case events.Awarded():
            return "\n".join(awarded(event))
        case events.GoldChanged():
            return gold_changed(event)
        case events.Leveled():
            return leveled(event)
        case events.Left():
            return f"Left the party: **{names(event.names)}**"
        case _:
            assert_never(event)


def party_caption(view: PartyView) -> str:
    """Returns a line that says whose party it is, for the content above its card."""
    gm = f"GM: {mention(view.gm)}" if view.gm else "The party has no GM."
    return dotted(gm, *(f"Co-GM: {mention(each)}" for each in view.co_gms))


def party_card(view: PartyView, news: Sequence[str] = ()) -> list[discord.Embed]:
    """Returns the party's card.

    The turn and the news are at its foot, beside the buttons that change them.
    """
    along = [each for each in view.members if each.id not in view.at_home]
    lines = [line for member in along for line in (*_member(member), "")]
    if at_home := [each.name for each in view.members if each.id in view.at_home]:
        lines += [f"At home: {markup.names(at_home)}", ""]
    if view.purse:
        lines += [f"💰 Party's purse: {coins_text(view.purse)}", ""]
    if view.spoils:
        lines += [*unawarded(view.spoils), ""]
    if view.is_exploring:
        lines += [*dungeon_cards.status(view.turn, view.light), *news]
    if not view.members:
        lines.append("Nobody yet. Players press **Join**.")
    return pages(_TITLE, lines)


def is_party_card(message: discord.Message | None) -> bool:
    return bool(message and message.embeds and (message.embeds[0].title or "").startswith(_TITLE))


def party_controls(view: PartyView) -> list[Item]:
    """Returns the card's buttons: a row for the dungeon, one for members and one for joining."""
    party = view.number
    rows = [
        turn_buttons(party) if view.is_exploring else [],
        _member_buttons(party) if view.members else [],
        [button("Join", ids.JoinParty(party), style=ButtonStyle.primary), roll_button(party)],
    ]
    if view.is_exploring:
        rows[-1].append(button("Go home", ids.GoHome(party)))
    ready = [(each.name, each.id, each.next_level) for each in view.members if each.next_level]
    awards = (_late_award(party, spoils) for spoils in view.spoils)
    return [*_in_rows(rows), *awards, *(_level_up(party, *each) for each in ready)]


def party_buttons(report: Report) -> list[Item]:
    """Returns what a public card between fights repeats of the party's own.

    Each such card pushes the party's off a phone's screen. At home, one button brings that back.
    """
    if report.fight or not (report.party and report.public):
        return []
    rows: list[list[Item]] = [[button("The party", ids.ShowParty(report.party))]]
    if report.is_exploring:
        rows = [turn_buttons(report.party), _member_buttons(report.party)]
    return _in_rows(rows, first=ROWS_A_MESSAGE - len(rows))


def room_buttons(report: Report) -> list[Item]:
    """Returns the buttons under a room's notes, unless its fight is still to come."""
    is_over = any(isinstance(event, events.Ended) for event in report.public)
    if not report.party or (report.fight and not is_over):
        return []
    onward = [next_turn_button(report.party)] if report.is_exploring and not is_over else []
    return [_treasure_button(report.party), *onward]


def _in_rows(rows: list[list[Item]], first: int = 0) -> list[Item]:
    """Fixes buttons in their rows. Any others must be listed after them, and fill what is left."""
    for place, row in enumerate(filter(None, rows), first):
        for item in row:
            item.row = place
    return list(chain(*rows))


def _member_buttons(party: int) -> list[Item]:
    sheet, rest = button("My sheet", ids.MySheet(party)), button("Rest", ids.OfferRest(party))
    return [sheet, rest, _treasure_button(party)]


def _late_award(party: int, spoils: Spoils) -> Item:
    label = f"Award {spoils.xp:,} XP: {_fight_of(spoils)}"
    return button(label, ids.Award(party, spoils.id), style=ButtonStyle.success)


def _treasure_button(party: int) -> Item:
    return button("Treasure…", ids.Treasure(party))


def offers(report: Report) -> list[Item]:
    """Returns the buttons under a card, which offer the next step after what it tells."""
    items: list[Item] = []
    party, fight = report.party, Stamp(report.fight, None)
    if spoils := report.spoils:
        award = ids.Award(party, spoils.id)
        items.append(button(f"Award {spoils.xp:,} XP", award, style=ButtonStyle.success))
    items += [_late_award(party, spoils) for spoils in report.old_spoils]
    for event in report.public:
        if isinstance(event, events.Ended):
            if report.is_exploring:
                items.append(_treasure_button(party))
                items.append(button("Explore on", ids.ShowParty(party), style=ButtonStyle.primary))
            items.append(button("Undo", ids.Undo(), fight))
        elif isinstance(event, events.Leveled) and not event.health.secret:
            label = f"Update my sheet: {event.name}" if report.public[1:] else "Update my sheet"
            items.append(button(label, ids.UpdateSheet(party, event.member)))
        elif isinstance(event, events.Asked | events.AskedToSit | events.Offered):
            word = _YES[type(event)]
            yes, no = ids.Grant(party, event.petition), ids.Decline(party, event.petition)
            items += [
                button(word, yes, fight, ButtonStyle.success),
                button("Decline", no, fight),
            ]
    return items + [_level_up(party, *each) for each in report.levels_due]


def unawarded(old_spoils: Sequence[Spoils]) -> list[str]:
    """Returns a line for each earlier fight whose XP still waits."""
    return [f"Not yet awarded: {each.xp:,} XP for {text(_fight_of(each))}" for each in old_spoils]


def _fight_of(spoils: Spoils) -> str:
    return f"{spoils.title} ({', '.join(spoils.foes)})" if spoils.foes else spoils.title


def _level_up(party: int, name: str, member: int, level: int) -> Item:
    return button(f"Level up: {name}", ids.LevelUp(party, member, level), style=ButtonStyle.success)


def _member(member: MemberView) -> list[str]:
    """Returns a member's lines. They are short, which suits a phone better than one long one."""
    health, bar = member.health, ""
    if health.max_hp and health.hp and health.hp > 0:
        bar = markup.bar(health.hp / health.max_hp) + " "
    conditions = map(condition_text, beyond_health(health, member.conditions))
    progress = progress_text(member.xp, member.xp_needed, member.next_level)
    lines = [
        dotted(bar + bold(member.name), text(member.calling), markup.health(health), *conditions),
        dotted(progress, coins_text(member.money)),
        dotted(member.spells and f"Spells: {text(member.spells)}", *uses_left(member.daily_powers)),
    ]
    return [each for each in lines if each]


def rested(event: events.Rested) -> list[str]:
    length = f"for {plural(event.days, 'day')}" if event.days else "until healed"
    if event.days == 0:
        length = "for a night"
    lines = [f"🏕️ The party rests {length}. Spells and daily powers return."]
    for recovery in event.recoveries:
        healed = f"heals **{recovery.healed}**" if recovery.healed else "heals"
        lines.append(
            dotted(
                f"💚 {bold(recovery.name)} {healed}, {markup.health(recovery.health)}",
                faces(recovery.dice),
            )
        )
    if event.has_gone_dark:
        lines.append("🌑 The light has gone out.")
    return lines


def gold_changed(event: events.GoldChanged) -> str:
    change, money = event.change * GP + event.copper_change, event.gold * GP + event.copper
    sign = "−" if change < 0 else "+"
    return f"💰 {bold(event.name)} **{sign}{coins_text(abs(change))}** · {coins_text(money)}"


def awarded(event: events.Awarded) -> list[str]:
    money = event.gold * GP + event.copper
    pool = _amounts(event.xp, money)
    if event.gold_xp:
        pool += " (1 XP a gp)" if event.copper else " (1 XP a piece)"
    lines = [dotted(f"🏆 **{pool}**", text(event.reason), _shares(event))]
    if event.from_purse:
        lines.append(f"With {coins_text(event.from_purse)} from the party's purse")
    alike: dict[str, list[str]] = {}
    for share in event.shares:
        alike.setdefault(_share(share), []).append(share.name)
    lines += [f"**{names(who)}**: {share}" for share, who in alike.items()]
    kept = event.purse if money else 0
    # An award of an earlier release had coins left over, and no purse to keep them in.
    money_over = kept or event.gold_over * GP
    if event.xp_over or money_over:
        lines.append(f"Left over: {_amounts(event.xp_over, money_over)}")
    if kept:
        lines.append("💰 The party's purse keeps those coins for the next award.")
    return lines


def _shares(event: events.Awarded) -> str:
    """Returns how many ways an award was split.

    Some systems split XP by heads, and only then halve a hireling's. What is left over shows that.
    """
    halves = [1 if each.is_half else 2 for each in event.shares]
    whole, half = divmod(sum(halves), 2)
    shares = plural(whole, "share")
    if half:
        shares = f"{whole}½ shares" if whole else "½ share"
    xp = event.xp + event.gold_xp
    if xp - event.xp_over == sum(xp * each // sum(halves) for each in halves):
        return shares
    by_heads = plural(len(halves), "share")
    return f"XP in {by_heads}, gold in {shares}" if event.gold else by_heads


def leveled(event: events.Leveled) -> str:
    news = f"is now level **{event.level}**" if event.level else "gains a level"
    opening = dotted(f"⭐ {bold(event.name)} {news}", markup.health(event.health))
    return "\n".join(filter(None, (opening, _growth(event))))


def _growth(event: events.Leveled) -> str:
    """Returns a new level's roll, and how the new maximum follows from it."""
    gained, new, total = event.gained, event.health.max_hp, event.total
    if not (gained and new):
        return ""
    old = new - gained
    added = markup.unbroken(f"maximum {old} + {gained} = **{new}**")
    if not event.faces:
        return dotted(event.dice and "No roll at this level", added)
    roll = f"{text(event.dice)}: {faces(event.faces)}"
    if total is not None and event.faces != (total,):
        roll = f"{text(event.dice)}: {markup.sum_of(event.dice, event.faces, total)} {total}"
    if total == new:
        return dotted(roll, markup.unbroken(f"maximum **{new}**, in place of {old}"))
    if total not in (None, gained):
        return dotted(f"{roll}, no better than {old}", added)
    return dotted(roll, added)


def _share(share: events.Share) -> str:
    reasons = ["half"] if share.is_half else []
    if share.bonus:
        reasons.append(f"{share.bonus:+d}%")
    if share.is_cut:
        reasons.append("cut short of a second level")
    amounts = _amounts(share.xp, share.gold * GP)
    if reasons:
        amounts += f" ({', '.join(reasons)})"
    return dotted(amounts, share.next_level and f"**level {share.next_level} is due**")


def _amounts(xp: int, money: int) -> str:
    parts = (f"{xp:,} XP" if xp else "", coins_text(money) if money else "")
    return " and ".join(filter(None, parts)) or "nothing"


def roll_button(party: int) -> Item:
    return button("Roll one up", ids.RollUp(party))


def _asked_to_sit(event: events.AskedToSit) -> str:
    """Returns the whole sheet, since that is what the GM is asked to admit."""
    lines = [f"🚪 {bold(event.name)} asks to join {text(event.side)}", text(event.stats)]
    lines += [f"📝 {text(note)}" for note in event.notes.splitlines()]
    return "\n".join([*lines, "The GM admits a new player once, for good."])
