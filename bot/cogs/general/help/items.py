"""A page for each thing of `items.csv` that can be carried."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never, cast

from bot.cogs.general.help.effects import outcome
from bot.cogs.general.help.topic import InPlay, Topic, bullets, facts, full_name
from bot.engine.pack.using import POTION_LASTS
from bot.engine.ruleset import RuleSet
from bot.engine.weapons import damage_of
from bot.notation.durations import MINUTES_IN_A_TURN, duration_text
from bot.notation.items import KINDS, Kind
from bot.notation.modifiers import modifier_text
from bot.notation.spells import classic_by_name
from bot.notation.stats import DAMAGE_TYPES, Armor, ArmorKind, Damage, Stats, Weapon
from bot.notation.text import signed
from bot.rules.one_d6.modifiers import TO_HIT, weight
from bot.rules.one_d6.system import OneD6
from bot.rules.two_d6.modifiers import worn_armor
from bot.rules.two_d6.system import TwoD6

_GUIDES = {"light": "dungeon light", "weapon": "stat lines", "armor": "armor"}
_TRAITS = {
    "missile": "It is for `/shoot`, and not for melee.",
    "thrown": "It can be thrown too, with `/shoot`.",
    "undead-only": "It harms only the undead.",
}


def topics() -> list[Topic]:
    return [
        Topic("item", key, partial(_lines, kind), kind.spellings, _see(kind), kind.category)
        for key, kind in KINDS.items()
        if kind.category != "natural"
    ]


def _see(kind: Kind) -> tuple[str, ...]:
    taken = [full_name("item", kind.takes)] if kind.takes else []
    takers = [full_name("item", key) for key, other in KINDS.items() if other.takes == kind.key]
    return (*taken, *takers, _GUIDES.get(kind.category, "pack"))


def _lines(kind: Kind, in_play: InPlay) -> list[str]:
    rules = in_play.rules
    traits = [
        words[trait]
        for words in (_TRAITS, rules.words.traits)
        for trait in (*kind.traits, *kind.book)
        if trait in words and kind.category != "ammunition"
    ]
    return [*facts(("Price", _price(kind))), *bullets([*_use(kind, rules), *traits])]


def _price(kind: Kind) -> str:
    if kind.gp is None:
        return ""
    is_a_bundle = kind.sold_as[:1].isdigit()
    return (f"{kind.gp} gp" if kind.gp else "free") + (f" for {kind.sold_as}" * is_a_bundle)


def _use(kind: Kind, rules: RuleSet) -> Iterator[str]:
    """Yields the sentences for what the bot does with a thing."""
    match kind.category:
        case "weapon" | "natural":
            yield from _weapon(kind, rules)
        case "ammunition":
            yield "Each shot spends one, if the pack lists them."
            yield "A silver or magic one is chosen under **More…**."
        case "armor":
            yield from _armor(kind, rules)
        case "shield":
            yield rules.words.shield
        case "light":
            spent = f"1 {kind.takes}" if kind.takes else "one"
            yield f"It gives light for {kind.turns} turns, of {MINUTES_IN_A_TURN} minutes each."
            yield f"**Light**, on the party's card, spends {spent} from your pack."
        case "flask":
            yield from _flask(kind)
        case "potion":
            yield from _potion(kind, rules)
        case "scroll":
            yield "A `scroll of sleep`, or of any spell, casts it once and spends no slot."
            yield "The reader's class must have that spell. It works at the lowest level that can."
            yield "`/use` or **More…** reads it, in place of an attack."
        case "supply" | "gear":
            yield "The pack counts it, and the GM says what it does. `/pack change` adds or takes."
        case _:
            assert_never(kind.category)


def _weapon(kind: Kind, rules: RuleSet) -> Iterator[str]:
    damage = damage_of(rules.with_usual_dice(Weapon(kind.key)), rules.options)
    if rules.options.damage == "listed":
        yield f"It does **{damage}** in {rules.name}, unless the stat line gives it other dice."
    else:
        yield f"It does **{damage}**, as every attack does at this table."
    if kind.takes:
        yield f"Each shot spends 1 {kind.takes}, if the pack lists them."


def _armor(kind: Kind, rules: RuleSet) -> Iterator[str]:
    counts_as = cast(ArmorKind, kind.traits[0])
    wearer = Stats(armor=Armor(counts_as, make=kind.key))
    like = f", and counts as {counts_as}" if counts_as != kind.key else ""
    yield f"It is **{modifier_text('ac', kind.ac, rules.is_ascending)}**{like}."
    if isinstance(rules, TwoD6):
        bonus = worn_armor(wearer, rules.options)
        added = bonus.value if bonus else "nothing"
        yield f"In {rules.name} it adds {added} to your roll to avoid a blow."
    elif isinstance(rules, OneD6):
        to_hit = TO_HIT[weight(wearer)]
        worth = f"are at {signed(to_hit)}" if to_hit else "get no modifier for it"
        yield f"In {rules.name} attacks on you {worth}. With no armor, {signed(TO_HIT['no'])}."


def _flask(kind: Kind) -> Iterator[str]:
    assert kind.dice
    types = [trait for trait in kind.traits if trait in DAMAGE_TYPES]
    damage = " ".join((f"**{Damage((kind.dice,))}**", *types, "damage"))
    yield f"A hit does {damage}, and as much again as the next round opens."
    yield "`/use` or **More…** throws it as a missile, even in melee."
    if any(light.takes == kind.key for light in KINDS.values()):
        yield "It is also the fuel of a light."


def _potion(kind: Kind, rules: RuleSet) -> Iterator[str]:
    lasts = duration_text(POTION_LASTS)
    if kind.spell and (effect := classic_by_name()[kind.spell].effect):
        yield f"It works on the drinker as *{kind.spell}*. {' '.join(outcome(effect, rules))}"
        if effect.condition or effect.has_modifiers:
            yield f"It lasts {lasts}."
    else:
        yield f"A `potion of bless`, or of any spell that the bot plays, lasts {lasts}."
        yield "Or give it an effect: `potion of fury (attack +2 for 3 rounds)`."
    yield "`/use` or **More…** drinks it, in place of an attack. Name a target to give it to them."
