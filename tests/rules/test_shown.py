"""A player's odds are exact once cards have shown all that the roll needs, and hold no more."""

import pytest

from bot.engine import commands
from bot.rules import SYSTEMS
from bot.rules.odds import odds
from bot.service.access import Access
from bot.service.caller import Caller
from bot.service.views.known import Known
from tests.support.skirmish import GM, PLAYER, duel

HERO = "Fighter 5, hp 900, STR 16, chain, sword, bow"
FOES = [
    "HD 1-1, AC 9, bite",
    "HD 9+2, AC -3, bite",
    "HD 4, AC 4, shield, spear, bow",
    "Fighter 9, STR 18, DEX 17, plate +3, shield +1, sword +2, bow +1",
    "Fighter 2, legendary chain, ring of protection +1, two-handed sword, sling",
    "Halfling 3, DEX 5, banded, dagger, bow",
    "Normal Human, leather, club",
]


def known_by(user, game):
    return Known(Access(Caller(user, 1, 1, 0), game.fight, game.rules))


def exchange(game, kind):
    """Has each of the two strike at the other, and miss."""
    for attacker, target in ("AD", "DA"):
        dice = {"2d6": (6,) * (4 if kind == "melee" else 2)}.get(game.rules.name, (1,))
        game.attack(kind, attacker, target, dice, force=True, bonus=-4)
        game[attacker].shot = False  # In bx, that would put its shield aside for the round.


@pytest.mark.parametrize("kind", ["melee", "missile"])
@pytest.mark.parametrize("foe", FOES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_exchange_shows_all_that_its_rolls_need(system, foe, kind):
    game = duel(HERO, f"{foe}, hp 900", system=system)
    attacks = [commands.Attack(kind, (game[a].id,), (game[d].id,)) for a, d in ("AD", "DA")]
    assert all(known_by(PLAYER, game).remarks(attack) for attack in attacks)
    exchange(game, kind)
    for attack in attacks:
        player, gm = (
            [
                (blow.modifiers, blow.prowess, blow.needed, blow.chances.hit)
                for blow in odds(known_by(user, game).fight, game.rules, attack)
            ]
            for user in (PLAYER, GM)
        )
        assert player == gm and not known_by(PLAYER, game).remarks(attack)


@pytest.mark.parametrize(
    ("system", "one", "same", "other"),
    [
        ("2d6", "HD 4, AC 5", "HD 4+1, AC 5, THAC0 3", "HD 5, AC 5"),
        ("d6", "HD 5, AC 2", "HD 8, plate +3, HEART +2", "HD 9, AC 2"),
        ("d20", "HD 4+1, AC 3", "HD 5, plate", "HD 4, AC 3"),
        ("bx", "HD 4+1, AC 3", "HD 5, chain +1, shield", "HD 4+1, AC 2"),
    ],
)
def test_the_same_cards_leave_the_same_record(system, one, same, other):
    games = [duel(HERO, foe, system=system) for foe in (one, same, other)]
    for game in games:
        exchange(game, "melee")
    records = [game["D"].shown for game in games]
    assert records[0] == records[1] != records[2]


@pytest.mark.parametrize("crits", ["simpler", "advanced"])
def test_heart_is_shown_by_a_confirmation(crits):
    game = duel(HERO, "HD 1, HEART -1, bite", system="d6", crits=crits)
    game.melee("D", "A", (1,), force=True)
    assert "heart" not in game["D"].shown.fields
    game.melee("D", "A", (6, 1, 1) if crits == "simpler" else (6, 6, 6, 1), force=True)
    assert game["D"].shown.facts["heart"] == -1
