"""The written pages: those of `guides.toml`, each system's own, and an index of them all."""

from importlib.resources import files

import msgspec

from bot.cogs.general.help.topic import Topic, bullets
from bot.rules import SYSTEMS

NO_MONSTERS = "Monsters have no pages, since their stats are the GM's."


class Guide(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of `guides.toml`, whose opening comment describes the fields."""

    text: str
    words: str = ""
    see: str = ""


def topics() -> list[Topic]:
    written = files(__package__).joinpath("guides.toml").read_bytes()
    guides = msgspec.toml.decode(written, type=dict[str, Guide])
    see = ", ".join((*SYSTEMS, "systems"))
    guides |= {name: Guide(rules.words.help, see=see) for name, rules in SYSTEMS.items()}
    guides["systems"] = _systems()
    guides["topics"] = _index(list(guides))
    return [_topic(name, guide) for name, guide in guides.items()]


def _systems() -> Guide:
    lines = [
        f"**{name}** is for a group that {rules.words.suits}. {rules.words.summary}."
        for name, rules in SYSTEMS.items()
    ]
    lines.append("`/rules set system` picks one. A running fight keeps its own.")
    return Guide("\n".join(lines), words="edition, rule set", see=", ".join(SYSTEMS))


def _index(names: list[str]) -> Guide:
    lines = (
        "Give `/help` the name of any spell, condition, item, table option or command.",
        NO_MONSTERS,
        f"Or one of these guides: {', '.join(sorted(names))}.",
    )
    return Guide("\n".join(lines), words="index, contents, guides", see="first fight, commands")


def _topic(name: str, guide: Guide) -> Topic:
    lines = guide.text.strip().splitlines()
    if not lines[0].startswith("1. "):
        lines = bullets(lines)
    return Topic("guide", name, lambda _: lines, _parted(guide.words), _parted(guide.see))


def _parted(listed: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in listed.split(",") if part)
