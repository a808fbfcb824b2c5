"""What is stored of a party's time in the dungeon."""

from msgspec import Struct

from bot.engine.commands import Ids
from bot.engine.personal import Text

TURNS_BETWEEN_RESTS = 6


class Expedition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    at_home: Ids = ()  # All the other members go along, and so does anyone new.
    turn: int = 0  # How many have passed.
    light: int = 0  # The turns of it that are left.
    wanderers: tuple[Text, ...] = ()
    met: Text = ""  # The wanderer that has just come, until its fight starts or time goes on.
    fights: int = 0
    xp: int = 0
    gold: int = 0
