"""Small pieces of Markdown. Users' text goes through `text`, always."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.engine.events import Health, HealthWord
from bot.engine.rolls import Modifiers, Resisted, total_of
from bot.notation.text import listed, signed
from bot.service.requests.request import PartyName

# discord.py's own escaping misses a second masked link, timestamps, custom emoji and lists.
_SPECIAL = re.compile(
    r"[\\*_~|`\[\]<>#@]|^[-+](?= |$)|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3}))[.)](?= |$)"
    r"|:(?=/)|&(?=#?\w+;)"
)
# An embed has 40 columns on a screen 390 px wide. A row ends at a space, unless one word fills it.
_PHONE_ROW = re.compile(r"[^ ].{0,39}(?![^ ])|[^ ]{40}")
NO_BREAK = "\u00a0"


@lru_cache(maxsize=4096)
def text(typed: str) -> str:
    """Escapes text so that it shows as typed, in Discord and in a Markdown file."""
    return _SPECIAL.sub(r"\\\g<0>", typed)


def bold(typed: str) -> str:
    return f"**{text(typed)}**"


def unbroken(words: str) -> str:
    """Keeps a few words on one row of a narrow screen."""
    return words.replace(" ", NO_BREAK)


def names(everyone: Iterable[str]) -> str:
    return text(listed(everyone))


def faces(dice: Iterable[int]) -> str:
    return " ".join([f"`{face}`" for face in dice])


def hit_dice(dice: tuple[int, ...], is_first_max: bool) -> str:
    """Returns the faces of hit dice, and marks a first one that was not rolled."""
    if not is_first_max:
        return faces(dice)
    return f"{faces(dice[:1])} (maximum) {faces(dice[1:])}".rstrip()


def number(value: int) -> str:
    return str(value).replace("-", "−")


def modifiers(parts: Modifiers) -> str:
    return " ".join([unbroken(f"{signed(part.value)} {text(part.label)}") for part in parts])


@lru_cache(maxsize=2048)
def working(dice: tuple[int, ...], parts: Modifiers) -> str:
    """Returns a roll's faces, modifiers and total. One die with no modifier is its own total."""
    if len(dice) < 2 and not parts:
        return faces(dice)
    total = sum(dice) + total_of(parts)
    equals = unbroken(f"= **{number(total)}**")
    return " ".join(filter(None, (faces(dice), modifiers(parts), equals)))


def against(roll: str, target: str) -> str:
    """Returns a roll with what it is set against, such as `v 8`, which stays beside its total."""
    needed, bracket, source = target.partition(" (")
    return roll + unbroken(f" {needed}") + bracket + unbroken(source) if target else roll


def sum_of(formula: str, dice: tuple[int, ...], total: int) -> str:
    """Returns the faces as a sum, up to its equals sign.

    With a product or a drop they are only listed.
    """
    if not re.fullmatch(r"\d*d\d+(?: ?\+ ?\d*d\d+)*(?: ?[-−+] ?\d+)?", formula):
        return f"{faces(dice)} →"
    added = " + ".join(f"`{face}`" for face in dice)
    if rest := total - sum(dice):
        sign = "−" if rest < 0 else "+"
        added += " " + unbroken(f"{sign} {abs(rest)}")
    return f"{added} ="


def health(left: Health) -> str:
    if left.hp is None:
        return left.word
    points = unbroken(f"{number(left.hp)}/{left.max_hp} hp")
    return f"{points}, {left.word}" if left.hp <= 0 else points


def harm_sign(left: Health | None) -> str:
    signs = {HealthWord.SLAIN: "💀", HealthWord.UNCONSCIOUS: "😵"}
    return signs.get(left.word, "💥") if left else "💥"


def takes(
    name: str, damage: int, left: Health | None, resisted: Resisted, how: str, source: str
) -> str:
    """Returns a line that says who took damage, and what they have left.

    This is the one way in which damage is told.
    """
    source = f" from {source}" if source else ""
    if resisted == "no harm":
        return f"🧱 {bold(name)} takes **no harm**{source}"
    amount = f"only **{damage}**" if resisted else f"**{damage}**"
    if how:
        amount += f" ({how})"
    line = f"{harm_sign(left)} {bold(name)} takes {amount}{source}"
    if not left:
        return line
    # In `takes 6, 2/8 hp` and `from Goblin 2, 3/8 hp`, the numbers would run together.
    return f"{line}, {health(left)}" if left.hp is None else f"{line}, now {health(left)}"


def bar(share: float, width: int = 6) -> str:
    """Draws a share as a bar. Only nothing looks empty, and only everything looks full."""
    least = 1 if share > 0 else 0
    most = width - 1 if share < 1 else width
    filled = min(max(round(share * width), least), most)
    return f"`{'█' * filled}{'░' * (width - filled)}`"


def dotted(*parts: object) -> str:
    """Joins the parts with dots between them, leaving out those that are empty or false."""
    return " · ".join([str(part) for part in parts if part])


def rows(markdown: str) -> int:
    """Returns about how many rows the Markdown takes on a phone, once its lines are wrapped."""
    lines = re.sub(r"\*\*|~~|\\", "", markdown).splitlines()
    return sum(len(_PHONE_ROW.findall(line)) or 1 for line in lines)


def width(value: str) -> int:
    """Returns a length in UTF-16 units, the stricter of the ways in which Discord might count."""
    return len(value.encode("utf-16-le", "replace")) // 2


def clipped(value: str, most: int) -> str:
    """Cuts a plain label to a width of `most`. Labels have hard limits, and no Markdown."""
    if width(value) <= most:
        return value
    return value.encode("utf-16-le", "replace")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def mention(user_id: int | None) -> str:
    """Returns a mention, for a message's content only. In an embed it can show as a raw id."""
    return f"<@{user_id}>" if user_id else "someone else"


def party_name(party: PartyName) -> str:
    return f"Party {party.number}, whose GM is {mention(party.gm)}."
