"""The cards of /odds and of the forecast."""

from fractions import Fraction
from itertools import accumulate, groupby

import discord

from bot.cogs.combat.cards import NAMELESS, ratings_text
from bot.engine.ruleset import RuleSet
from bot.notation.text import listed, plural
from bot.rules.forecast import STALEMATE_ROUNDS, Forecast
from bot.rules.odds import Chances, Odds
from bot.ui import markup
from bot.ui.markup import bold, dotted, text
from bot.ui.pages import Color, pages

_BAR = 10


def odds_card(
    all_odds: list[Odds], rules: RuleSet, remarks: tuple[str, ...]
) -> list[discord.Embed]:
    lines = []
    for pair, run in groupby(all_odds, lambda odds: (odds.attacker, odds.defender)):
        blows = list(run)
        ratings = blows[0].prowess and ratings_text(pair, blows[0].prowess, rules)
        lines.append(dotted(f"**{text(pair[0])} against {text(pair[1])}**", ratings))
        is_only = sum(odds.blows for odds in blows) == 1
        lines += [line for odds in blows for line in _blow(odds, rules, is_only)]
        shielded = [each.shielded for each in blows if each.shielded]
        if shielded and rules.breaks_shields:
            lines.append(f"🛡️ {text(pair[1])} can break the shield to take back one hit.")
        elif not is_only and shielded and not any(each.hit for each in shielded):
            lines.append("🛡️ A shield use turns one of these hits into a miss.")
        lines.append("")
    lines = lines or ["Neither of them can strike just now.", ""]
    lines += [text(remark) for remark in remarks if remark]
    return pages(
        "Odds", lines, Color.PRIVATE, f"{rules.words.legend} Mean damage counts misses as 0."
    )


def _blow(odds: Odds, rules: RuleSet, is_only: bool) -> list[str]:
    weapon = "" if odds.weapon in NAMELESS and odds.blows == 1 else text(odds.weapon)
    weapon = f"Each of {odds.blows} × {weapon}" if odds.blows > 1 else weapon
    modifiers, against = rules.shown(odds.modifiers, odds.needed)
    dice = f"{text(odds.roller)} rolls {odds.dice}d{rules.faces}"
    roll = markup.against(f"{dice} {markup.modifiers(modifiers)}".rstrip(), against)
    ways = rules.faces**odds.dice
    bar = markup.bar(float(odds.chances.hit), _BAR)
    lines = [
        dotted(weapon, roll if odds.dice else "no roll", *map(text, odds.changed_by)),
        f"{bar} {_chances(odds.chances, ways, odds)}",
    ]
    lines += [f"☠️ {text(rider)}: **{float(chance):.1%}**" for rider, chance in odds.riders]
    if (broken := odds.hit_once_broken) is not None:
        lines.append(f"With the shield broken: hit {float(broken):.1%}{_exact(broken, ways)}")
    elif odds.shielded and (is_only or odds.shielded.hit):
        opening = "With a shield use" if is_only else "For the one that a shield answers"
        lines.append(f"🛡️ {opening}: {_chances(odds.shielded, ways, odds)}")
    return lines


def _chances(chances: Chances, ways: int, odds: Odds) -> str:
    damage = f"mean damage {float(chances.mean_damage):.2f}"
    if odds.is_vague:
        damage = "for each plain blow"
    elif odds.may_be_proof:
        damage += " if it can be harmed"
    return dotted(
        f"hit **{float(chances.hit):.1%}**{_exact(chances.hit, ways)}",
        chances.critical
        and f"critical {float(chances.critical):.1%}{_exact(chances.critical, ways)}",
        damage,
    )


def _exact(chance: Fraction, ways: int) -> str:
    """Returns a chance out of the ways that the dice can fall, as a player would count it.

    A chance that needs more dice than that is left as its percentage.
    """
    over = next((n for n in (ways, ways * 6, ways * 36) if n % chance.denominator == 0), None)
    return f" ({chance * over}/{over})" if over else ""


def forecast_card(result: Forecast) -> list[discord.Embed]:
    return pages("Forecast", forecast_lines(result), Color.PRIVATE)


def forecast_lines(result: Forecast) -> list[str]:
    def share(count: int, label: str) -> str:
        return (
            f"{markup.bar(count / result.runs, _BAR)} **{_percent(count / result.runs)}** {label}"
        )

    lines = ["**Who wins**"]
    for side, count in result.wins.items():
        label = text(side)
        if routs := result.routs.get(side, 0):
            by_rout = _percent(routs / result.runs)
            by_slaughter = _percent((count - routs) / result.runs)
            label += f" ({by_rout} by rout, {by_slaughter} by slaughter)"
        lines.append(share(count, label))
    if result.no_winner:
        lines.append(share(result.no_winner, "nobody is left"))
    if result.stalemates:
        cutoff = plural(STALEMATE_ROUNDS, "round")
        lines.append(share(result.stalemates, f"stalemate, cut off at {cutoff}"))
    if result.deaths:
        lines += ["", "**Who dies**", share(result.party_wiped, bold("The whole party"))]
        lines += [share(count, text(name)) for name, count in result.deaths.items()]
    if result.rounds:
        lines += ["", f"**Rounds to go**, this one included: {_mean(result.rounds):.1f} on average"]
        lines += [share(count, f"take {span}") for span, count in _spans(result.rounds)]
    return [
        *lines,
        "",
        f"{result.runs:,} runs; each figure is within ±{result.margin * 100:.1f} points, 19 times "
        f"in 20. Everyone fights as All attack would, with {listed(result.played)}. "
        "Spells, retreats and held orders are left out"
        + (f", and so are {text(', '.join(result.left_out[:20]))}." if result.left_out else "."),
    ]


def _percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def _mean(rounds: dict[int, int]) -> float:
    return sum(length * count for length, count in rounds.items()) / sum(rounds.values())


def _spans(rounds: dict[int, int]) -> list[tuple[str, int]]:
    """Groups the fights by length into about six bars, with the longest tenth in the last."""
    total = sum(rounds.values())
    running = zip(rounds, accumulate(rounds.values()), strict=True)
    first, usual = min(rounds), next(length for length, so_far in running if so_far >= 0.9 * total)
    size = (usual - first) // 6 + 1
    spans = []
    for low in range(first, usual + 1, size):
        label = str(low) if size == 1 else f"{low} to {low + size - 1}"
        spans.append((label, sum(rounds.get(length, 0) for length in range(low, low + size))))
    longer = total - sum(count for _, count in spans)
    return [*spans, (f"{low + size} or more", longer)] if longer else spans
