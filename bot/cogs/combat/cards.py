"""The lines of a roll card, and the menus and buttons that attack or shield."""

from collections import Counter
from collections.abc import Container
from typing import assert_never

from discord import ButtonStyle, SelectOption

from bot import limits
from bot.cogs.effects.cards import beyond_health
from bot.engine import events
from bot.engine.events import Attacked, Shielded
from bot.engine.rolls import Confirmation, Kind, Prowess, Wound
from bot.engine.ruleset import RuleSet
from bot.engine.state import PARTY
from bot.notation.stats import BLOW, NO_DAMAGE, PIVOT
from bot.notation.text import listed, signed
from bot.service.access import Stamp
from bot.service.views.combat import ShieldOffer
from bot.service.views.encounter import CombatantView, FightView, look_alikes
from bot.ui import control_ids as ids
from bot.ui import markup
from bot.ui.components import Item, button, menu
from bot.ui.markup import bold, clipped, dotted, names, text

# Each retreat, and each move at the front, has words for one combatant, and words for several.
_RETREATS = {
    "fighting": ("makes a fighting retreat", "make a fighting retreat"),
    "flee": ("flees", "flee"),
    "free": ("is parted by the GM, with no dice", "are parted by the GM, with no dice"),
}
_FRONT_MOVES = {
    "waits": ("waits behind the front", "wait behind the front"),
    "steps up": ("steps up, and strikes next round", "step up, and strike next round"),
    "falls back": ("falls back behind the front", "fall back behind the front"),
    "passes": (
        "fights beyond the front, by the GM's order",
        "fight beyond the front, by the GM's order",
    ),
}

_BREAKS_IT = "breaks it"

NAMELESS = (BLOW.name, "weapon")

MORE = "more"  # The entry that stands for the targets which do not fit a menu.
MENUS: dict[Kind, tuple[str, ids.Control]] = {
    "melee": ("Melee…", ids.Melee()),
    "missile": ("Shoot…", ids.Missile()),
}


def combat_line(event: events.CombatEvent, rules: RuleSet) -> str:
    """Returns the words for an event of this feature."""
    match event:
        case events.Attacked():
            return blow_line(event, False, rules)
        case events.Shielded():
            return shield_line(event, rules)
        case events.Engaged():
            return f"{bold(event.attacker)} engages {bold(event.defender)}: no blow this round."
        case events.Subduing():
            how = "to subdue, until a plain melee order" if event.subdues else "to kill again"
            return f"**{names(event.names)}** {'strike' if event.names[1:] else 'strikes'} {how}."
        case events.FrontSet():
            return front_line(event.width)
        case events.AtTheFront():
            one, several = _FRONT_MOVES[event.move]
            return f"🚪 **{names(event.names)}** {several if event.names[1:] else one}."
        case events.Retreated():
            one, several = _RETREATS[event.how]
            return f"🏃 **{names(event.names)}** {several if event.names[1:] else one}"
        case events.Parried():
            return _parried(event)
        case _:
            assert_never(event)


def front_line(width: int | None) -> str:
    how_many = f"only **{width}**" if width else "**any number**"
    return f"🚪 Front: {how_many} can reach the party."


def front_menu(view: FightView) -> Item:
    options = [
        SelectOption(
            label=str(width or "Any number"),
            value=str(width),
            description="As it is now" if width == (view.front or 0) else None,
        )
        for width in range(limits.FRONT.most + 1)
    ]
    return menu("Front…", ids.Front(), view.at._replace(step=None), options)


def _parried(event: events.Parried) -> str:
    news = f"{bold(event.name)} parries" + (f", covering {text(event.ally)}" if event.ally else "")
    effect = f"are at **{signed(event.modifier)}**" if event.modifier else "are less likely to hit"
    if event.ally and event.cover:
        effect += f", and on {text(event.ally)} at **{signed(event.cover)}**"
    return (
        f"{news}, and gives up the next attack.\n"
        f"Until the foes have had their step, melee attacks on {text(event.name)} {effect}."
    )


def pair_heading(blows: list[Attacked], rules: RuleSet) -> str:
    """Returns a heading that says who met whom, or an empty string if the attacker rolls.

    It is needed where the defender rolls, since those lines name no attacker.
    """
    first = blows[0]
    if first.roller == "attacker":
        return ""
    fighters, ratings = (first.attacker, first.defender), first.prowess
    if any(each.attacker == first.defender for each in blows):  # Whoever began it rolls first.
        fighters, ratings = (first.defender, first.attacker), ratings and (ratings[1], ratings[0])
    meets = "⚔️" if first.kind == "melee" else "shoots"
    new = {name for blow in blows for name in blow.has_new_prowess}
    return dotted(
        f"{text(fighters[0])} {meets} {text(fighters[1])}",
        ratings and ratings_text(fighters, ratings, rules, new),
    )


def ratings_text(
    fighters: tuple[str, str],
    both: tuple[Prowess, ...],
    rules: RuleSet,
    added_up: set[str] | None = None,
) -> str:
    """Returns the two fighters' ratings, set against each other.

    `added_up` are those whose rating is shown as a sum. By default that is both.
    """
    sums = [
        f"{text(name)}: base {markup.number(rating.base)} {markup.modifiers(rating.bonuses)}"
        for name, rating in zip(fighters, both, strict=True)
        if rating.bonuses and (added_up is None or name in added_up)
    ]
    totals = markup.unbroken(" v ").join([markup.number(rating.total) for rating in both])
    return f"{rules.words.rating} {totals}" + (f" ({'; '.join(sums)})" if sums else "")


def blow_line(blow: Attacked, is_one_of_several: bool, rules: RuleSet) -> str:
    weapon = "" if blow.weapon in NAMELESS else text(blow.weapon)
    if blow.merged:
        weapon += " as one blow"
    roll, changed_by = _roll(blow, rules), text(", ".join(blow.changed_by))
    if blow.images_left is not None:
        news = f"💨 {bold(blow.attacker)} strikes an image of {text(blow.defender)}"
        return dotted(news, f"{changed_by}, {blow.images_left or 'none'} left")
    if not blow.wound:
        return dotted(_miss(blow, weapon if is_one_of_several else ""), roll, changed_by)
    damage = f"{weapon} {_damage(blow.wound, rules)}".strip()
    subdues = blow.subdues and "to subdue"
    spoils = blow.spoils and "the spell is spoiled"
    return dotted(_hit(blow, blow.wound), roll, damage, changed_by, subdues, spoils)


def shield_line(event: Shielded, rules: RuleSet) -> str:
    use, hit = f"{bold(event.defender)}'s {event.use}", f"{text(event.attacker)}'s hit"
    if event.breaks:
        news = f"🛡️ {use} splinters, and stops {hit}"
    elif event.outcome not in ("hit", "critical"):
        news = f"🛡️ {use} stops {hit}"
    elif event.restored:
        news = f"🛡️ {use} makes {hit} a plain one"
    else:
        news = f"💥 {use} fails to stop {hit}"
    if event.restored:
        news += f": **{event.restored}** hp back"
    if event.health:
        news += f", {markup.health(event.health)}"
    roll = markup.working(event.dice, event.modifiers) + _natural(event.dice, rules)
    blow = events.HealthWord.KNOCKOUT_BLOW if event.is_against_knockout else "killing blow"
    return dotted(
        news,
        event.dice and f"{markup.faces(event.old_dice)} → {roll}",
        event.undoes and "its effect is undone",
        event.saves_spell and "the spell is saved",
        event.automatic and f"used against a {blow}",
        event.ac is not None and markup.unbroken(f"now {armor_class_text(event.ac, rules)}"),
    )


def armor_class_text(ac: int, rules: RuleSet) -> str:
    return f"AC {markup.number(PIVOT - ac if rules.is_ascending else ac)}"


def _miss(blow: Attacked, weapon: str) -> str:
    if blow.roller == "attacker":
        line = f"💨 {bold(blow.attacker)} misses {text(blow.defender)}"
        return f"{line} with {weapon}" if weapon else line
    line = f"💨 {bold(blow.defender)} is safe"
    if weapon:
        line += f" from {weapon}"
    return f"{line}, and {text(blow.attacker)} fumbles" if blow.outcome == "fumble" else line


def _hit(blow: Attacked, wound: Wound) -> str:
    source = text(blow.attacker) if blow.roller == "attacker" else ""
    if wound.dice == str(NO_DAMAGE):
        return f"💥 {bold(blow.defender)} is hit" + (f" by {source}" if source else "")
    how = "critical" if blow.outcome == "critical" else ""
    return markup.takes(blow.defender, blow.damage, blow.health, wound.resisted, how, source)


def _roll(blow: Attacked, rules: RuleSet) -> str:
    if not blow.dice:
        return rules.words.sure_hit
    modifiers, against = rules.shown(blow.modifiers, blow.needed)
    roll = markup.against(markup.working(blow.dice, modifiers), against) + _natural(
        blow.dice, rules
    )
    return f"{roll}, {_confirmation(blow.confirmation)}" if blow.confirmation else roll


def _natural(dice: tuple[int, ...], rules: RuleSet) -> str:
    return f", natural {sum(dice)}" if sum(dice) in rules.words.naturals else ""


def _confirmation(roll: Confirmation) -> str:
    dice = " ".join(filter(None, (markup.faces(roll.dice), markup.modifiers(roll.modifiers))))
    return f"threat {dice} needs {roll.needs}: {'confirmed' if roll.confirmed else 'not confirmed'}"


def _damage(wound: Wound, rules: RuleSet) -> str:
    if wound.dice == str(NO_DAMAGE):
        return ""
    rolled = " + ".join(map(str, wound.faces))
    if wound.maximum:
        rolled = rules.words.maximum.format(faces=rolled) if rolled else "maximum"
    dice = wound.dice
    if wound.critical and not wound.maximum:
        dice = rules.words.critical_dice.format(dice=dice)
    dice = f"{dice}: {rolled}" if rolled else dice
    return f"{dice} {markup.modifiers(wound.modifiers)}".rstrip()


def target_options(
    view: FightView, kind: Kind, sides: Container[str] | None = None
) -> list[SelectOption]:
    """Returns menu entries for the foes, or for those on `sides`, with the engaged first.

    Monsters that look alike are one entry. The party is offered no melee behind the front.
    """
    sides = sides or view.foes
    foes = [each for each in view.combatants if each.side in sides and not each.out]
    if kind == "melee" and PARTY not in sides:
        foes = [each for each in foes if not each.is_behind]
    groups = sorted(look_alikes(foes), key=lambda group: not any(each.foes for each in group))
    # Subdued monsters go last, where no thumb finishes them off by mistake.
    groups.sort(key=lambda group: group[0].health.has_fallen and not group[0].player)
    return [combatant_option(*group) for group in groups]


def combatant_option(combatant: CombatantView, *others: CombatantView) -> SelectOption:
    left, fighting = combatant.health, combatant.foes and f"fighting {listed(combatant.foes)}"
    if any(each.foes != combatant.foes for each in others):
        fighting = "engaged"  # Several names against several foes would read as pairs.
    detail = dotted(
        combatant.side,
        left.word if left.hp is None or others else f"{left.hp}/{left.max_hp} hp",
        *(each.name for each in beyond_health(left, combatant.conditions)),
        fighting,
        combatant.is_behind and "behind the front",
    )
    label = listed(each.name for each in (combatant, *others))
    value = f"g{combatant.id}" if others else str(combatant.id)
    return SelectOption(label=clipped(label, 100), value=value, description=clipped(detail, 100))


def stakes(offer: ShieldOffer) -> str:
    """Returns what to weigh before answering a hit: the shield's loss, or the chance it helps."""
    return _BREAKS_IT if offer.breaks else f"{float(offer.chance):.0%}"


def any_shield_label(rules: RuleSet) -> str:
    """Returns the label of a control that answers whichever hit a shield would help most with."""
    return f"Shield ({_BREAKS_IT})" if rules.breaks_shields else "Shield"


def shield_buttons(offers: list[ShieldOffer], at: Stamp, key: str = "") -> list[Item]:
    """Returns a button for each hit that a shield can answer.

    `key` is given for a quick roll, which belongs to no fight.
    """
    hits_on, seen = Counter(offer.victim for offer in offers), Counter[str]()
    buttons: list[Item] = []
    for offer in offers:
        which = f" {offer.damage} from {offer.attacker}" if hits_on[offer.victim] > 1 else ""
        label = f"Shield: {offer.victim} ({stakes(offer)}){which}"
        seen[label] += 1
        if seen[label] > 1:
            label += f", hit {seen[label]}"
        control = ids.QuickShield(key, offer.hit) if key else ids.Shield(offer.hit)
        item = button(label, control, at, ButtonStyle.primary)
        item.emoji = "🛡️"
        buttons.append(item)
    return buttons
