"""Rolling up a character: scores in public, a button for each class, and a form for the name.

The scores travel in the ids of the buttons and the form, so a restart loses nothing. Hit points
and gold are rolled only once a name is accepted, so closing the form gains nothing.
"""

from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.delivery.call import Call
from bot.delivery.messages import Reply, add_buttons, note, publicly
from bot.engine.options import SharedOptions
from bot.engine.party import rolling_up
from bot.engine.party.rolling_up import CLASSES, Class, RolledUp, ScoreDice, Scores, cost, roll_up
from bot.engine.rolls import Modifier
from bot.engine.ruleset import RuleSet
from bot.errors import NotAllowed, Refusal
from bot.notation.stats import ABILITIES
from bot.service.access import Access, Expired, NoFight, Stamp
from bot.service.requests import joining
from bot.service.requests.joining import require_room, unused_name
from bot.service.requests.request import Scope
from bot.ui import control_ids as ids
from bot.ui.components import NO_FIGHT, button
from bot.ui.forms import Box, Form
from bot.ui.markup import bold, dotted, faces, hit_dice, mention, modifiers, text, unbroken
from bot.ui.pages import pages

NAME_FORM = "name"  # The rest of the form's id is that of the class's button.
_NAME = Box("name", "Name", "Brann")

TITLE = "A new character"


async def roll(
    call: Call, wanted: Class | None = None, name: str | None = None, party: int | None = None
) -> Reply:
    """Rolls scores and offers their classes, or makes the character if a class and name came too.

    `party` is where the character is to be seated, as `ids.PickClass` has it.
    """
    require_room(await call.sheets("character"))
    if name:
        name = await _checked(call, name)
    options, user = (await _rules(call, party)).options, call.caller.user_id
    rolled = rolling_up.roll_scores(call.services.dice, options)
    scores, lines = rolling_up.totals(rolled), score_lines(rolled, options)
    offered = rolling_up.allowed_classes(scores)
    if wanted and wanted in offered:
        if name:
            return await _create(call, name, wanted, scores, party, lines)
        offered = [wanted]
    key = call.caller.interaction_id
    call.unfinished[user, f"name for {key}"] = name
    reply = publicly(pages(TITLE, lines + class_lines(scores, offered, wanted)), _caption(user))
    digits = _as_digits(scores)
    picks = {each: ids.PickClass(user, key, digits, CLASSES.index(each), party) for each in offered}
    add_buttons(reply.public, [button(each, pick) for each, pick in picks.items()])
    return reply


async def roll_to_join(call: Call, control: ids.RollUp) -> Reply:
    return await roll(call, party=control.party)


async def pick_class(call: Call, control: ids.PickClass) -> Reply:
    if control.roller != call.caller.user_id:
        raise NotAllowed("Those are someone else's scores. /character roll gives you your own.")
    _require_unused(call, control)
    # A name that came with the command is tried once. If it has been taken since, the form asks.
    if name := call.unfinished.pop((control.roller, f"name for {control.key}"), None):
        return await _finish(call, control, name)
    calling = CLASSES[control.calling]
    form = Form(NAME_FORM, f"Name your {calling.lower()}", (_NAME,))
    # A form that came from any other button could not use up those on the card, so none is offered.
    reply = note(f"I was too slow to open the form. Press {calling} again.")
    reply.modal = form.modal({}, ids.detail_of(control))
    return reply


async def submit(call: Call) -> Reply:
    return await _finish(call, ids.decode(ids.PickClass, call.form_detail), call.typed["name"])


async def join_as(call: Call, control: ids.JoinAs) -> Reply:
    own = await call.sheets("character")
    sheet = next((each for each in own.values() if each.id == control.sheet), None)
    if not sheet:
        raise NotAllowed("That is not one of your characters. /character roll makes you one.")
    call.at = None  # The button is for whichever fight or party is here now.
    return await call.play(joining.Join(own, sheet.name))


async def _finish(call: Call, pick: ids.PickClass, typed: str) -> Reply:
    calling = CLASSES[pick.calling]
    scores = _from_digits(pick.scores)
    call.at = Stamp.of_party(pick.party) if pick.party else None
    _require_unused(call, pick)
    # The scores are marked as used before any await, since a second form may be on its way.
    call.unfinished[_used_key(pick)] = True
    try:
        name = await _checked(call, typed)
        reply = await _create(call, name, calling, scores, pick.party, [])
    except Refusal as refusal:
        call.unfinished.pop(_used_key(pick), None)
        return note(f"{refusal} Your scores stand: press {calling} again.")
    every_class = (replace(pick, calling=place) for place in range(len(CLASSES)))
    reply.used = tuple(ids.encode(each, NO_FIGHT) for each in every_class)
    return reply


async def _create(
    call: Call, name: str, calling: Class, scores: Scores, party: int | None, heading: list[str]
) -> Reply:
    """Rolls the rest of a character, saves it, and seats it if `party` is given.

    It is saved first, so that a table which has no seat for it does not lose it.
    """
    library, user, rules = call.services.library, call.caller.user_id, await _rules(call, party)
    rolled = roll_up(name, calling, scores, rules, call.services.dice)
    draft = await library.draft_of(user, "character", rolled.sheet)
    may_join = await _table(call) is not None
    await library.save(draft)
    card = publicly(pages(TITLE, heading + character_lines(rolled, rules)), _caption(user)).public
    reply = Reply()
    if party is not None:
        try:
            reply = await call.play(joining.Join(await call.sheets("character"), name))
        except Refusal as refusal:
            reply = note(f"{name} is saved, but has not joined. {refusal}")
    if may_join and not (reply.has_worked or reply.public):  # The GM may have been asked.
        join = button("Join", ids.JoinAs(draft.sheet.id), style=discord.ButtonStyle.primary)
        add_buttons(card, [join])
    reply.public = card + reply.public
    return reply


def _as_digits(scores: Scores) -> str:
    """Returns scores as a button's id holds them: two digits for each."""
    return "".join(f"{scores[ability]:02}" for ability in ABILITIES)


def _from_digits(digits: str) -> Scores:
    return {ability: int(digits[2 * n : 2 * n + 2]) for n, ability in enumerate(ABILITIES)}


async def _checked(call: Call, name: str) -> str:
    return unused_name(name, await call.sheets("character"), await _table(call))


async def _rules(call: Call, party: int | None) -> RuleSet:
    """Returns the rules of the party that a character is rolled up for, or else the channel's."""
    if party:
        with suppress(NoFight, Expired):
            at = Stamp.of_party(party)
            return (await call.services.lookup.access(call.caller, at, Scope.JOINING)).rules
    return await call.rules()


async def _table(call: Call) -> Access | None:
    """Returns the fight or the party that a new character would join, if there is one."""
    with suppress(NoFight, Expired):
        return await call.services.lookup.access(call.caller, call.at, Scope.JOINING)
    return None


def _require_unused(call: Call, pick: ids.PickClass) -> None:
    """Refuses scores that have made a character already.

    The card's greyed buttons outlast a restart, and the memory serves until they are greyed.
    """
    card = call.interaction.message
    rows = [row for row in card.components if isinstance(row, discord.ActionRow)] if card else []
    buttons = [child for row in rows for child in row.children if isinstance(child, discord.Button)]
    if _used_key(pick) in call.unfinished or any(each.disabled for each in buttons):
        raise Refusal("Those scores have made a character already. /character roll rolls anew.")


def _used_key(pick: ids.PickClass) -> tuple[int, str]:
    return pick.roller, f"used {pick.key}"


def _caption(roller: int) -> str:
    """Returns a line that says whose character it is, for the content above its card."""
    return f"Rolled by {mention(roller)}."


def score_lines(rolled: ScoreDice, options: SharedOptions) -> list[str]:
    lines = [
        f"🎲 {options.scores} in order" + (", less the lowest" if options.scores == "4d6" else "")
    ]
    for ability, score in rolling_up.totals(rolled).items():
        shown = [faces((face,)) for face in rolled[ability]]
        if (place := rolling_up.dropped(rolled[ability])) is not None:
            shown[place] = f"~~{rolled[ability][place]}~~"  # Unboxed, so that it stands out.
        lines.append(f"{ability} {' '.join(shown)} {unbroken(f'= **{score}**')}")
    return [*lines, ""]


def class_lines(scores: Scores, offered: list[Class], wanted: Class | None) -> list[str]:
    """Returns lines that list the classes to choose from, and say why the rest are not offered."""
    if offered == [wanted]:
        return [f"Press **{wanted}** to give a name, and roll hit points and gold."]
    lines = ["**Pick a class**, and then give a name."]
    if wanted:
        lines.insert(0, f"These scores rule out the {wanted} class.")
    for calling in offered:
        bonus = rolling_up.xp_bonus(calling, scores)
        lines.append(dotted(calling, bonus and f"XP {bonus:+d}%".replace("-", "−")))
    ruled_out = (each for each in rolling_up.CLASSES if each not in offered)
    return lines + [f"~~{each}~~ needs {rolling_up.least_scores(each)}" for each in ruled_out]


def character_lines(rolled: RolledUp, rules: RuleSet) -> list[str]:
    sheet = rolled.sheet
    bought = ", ".join(f"{each.name} {each.gp} gp" if each.gp else each.name for each in rolled.kit)
    return [
        f"{bold(sheet.name)} is saved.",
        f"Hit points · {_hit_points(rolled, rules)}",
        f"Gold · 3d6: {faces(rolled.gold_dice)} × 10 = **{rolled.gold} gp**",
        "",
        f"Spends {cost(rolled.kit)} gp, and keeps **{rolled.change} gp**:",
        text(bought),
        "",
        text(rules.line(sheet.stats)),
    ]


def _hit_points(rolled: RolledUp, rules: RuleSet) -> str:
    stats = rolled.sheet.stats
    dice = rules.hit_point_dice(stats)
    added = (Modifier(str(stats.calling), dice.pips), Modifier("CON", dice.per_die))
    rolls = hit_dice(rolled.hp_dice, rules.is_first_die_max(stats))
    shown = f"{rolls} {modifiers(tuple(each for each in added if each.value))}"
    is_raised = sum(rolled.hp_dice) + dice.per_die < 1
    least = ", the least" if is_raised else ""
    total = unbroken(f"= **{stats.hp}**")
    return f"{dice.dice}d{dice.faces}: {shown.strip()} {total}{least}"
