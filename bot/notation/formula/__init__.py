"""The parts of the dice reader. `bot.notation.expression` is the way in."""
