"""Table options belong to a party: give each the ones that it plays by"""

import json
import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Json = dict[str, Any]

_PARTIES = """SELECT channel_id, fight, max(version) FROM changes WHERE fight < 0
    GROUP BY channel_id, fight"""
_ROW = "WHERE channel_id = :channel AND fight = :key AND version = :version"
_FAMILY = "SELECT id, options FROM channels WHERE id = :family OR parent_id = :family"
_LATEST = """SELECT state FROM changes WHERE channel_id = :channel AND fight > 0
    ORDER BY fight DESC, version DESC LIMIT 1"""
_DEFAULTS = {
    "system": "2d6",
    "secrets": "hidden",
    "spoil_spells": "on",
    "damage": "listed",
    "exploding": "off",
    "ascending_from": "10",
    "trust": "players",
    "gold_xp": "on",
    "level_cap": "off",
    "saves": "d20",
    "death": "zero",
    "specials": "on",
    "pace": "gm",
    "declare": "anytime",
    "initiative": "sides",
    "prowess_gap": "on",
    "ac_bonus": "table",
    "multi_attack": "each",
    "merge_weak": "on",
    "fumbles": "miss",
    "shield_block": "on",
    "weapon_vs_armor": "off",
    "shield_parry": "off",
    "heart_opportunity": "off",
    "leather_dodge": "off",
    "soak": "off",
    "crits": "off",
    "crit_tier_bonus": "off",
    "magic": "flavor",
    "armor_class": "descending",
}


def upgrade() -> None:
    families: dict[int, list[tuple[int, int]]] = {}
    for family, key, version in _run(_PARTIES).all():
        families.setdefault(family, []).append((key, version))
    for family, heads in families.items():
        stored = {channel: json.loads(text) for channel, text in _run(_FAMILY, family=family)}
        tables = {channel: _DEFAULTS | document["data"] for channel, document in stored.items()}
        of_channel = tables.pop(family, _DEFAULTS)
        threads = [(thread, options, _party_in(thread)) for thread, options in tables.items()]
        for key, version in heads:
            # A thread's options go to the party that fought there, so that nobody else's reach it.
            own = {thread: options for thread, options, party in threads if party in (None, -key)}
            _give(of_channel, own, channel=family, key=key, version=version)
        for channel, document in stored.items():
            # A later party starts from the channel's options, but opens its own secrets.
            document["data"] = of_channel | {"secrets": "hidden"} if channel == family else {}
            change = "UPDATE channels SET options = :options WHERE id = :channel"
            _run(change, options=json.dumps(document), channel=channel)
    with op.batch_alter_table("channels") as channels:
        channels.drop_column("trust_party")


def _give(of_channel: Json, threads: dict[int, Json], **row: int) -> None:
    """Writes options into a camp's latest version. `trust` holds for the whole party."""
    document = _document(_run(f"SELECT state FROM changes {_ROW}", **row).scalar_one())
    camp, everywhere = document["data"], (of_channel, *threads.values())
    is_strict = camp.get("is_strict") or any(each["trust"] == "gm" for each in everywhere)
    trust = {"trust": "gm" if is_strict else "players"}
    camp["options"] = _differences(of_channel | trust, _DEFAULTS)
    camp["thread_options"] = {
        str(thread): differences
        for thread, options in threads.items()
        if (differences := _differences(options | trust, of_channel | trust))
    }
    _run(f"UPDATE changes SET state = :state {_ROW}", state=json.dumps(document).encode(), **row)


def _differences(options: Json, usual: Json) -> Json:
    return {name: value for name, value in options.items() if value != usual[name]}


def _party_in(thread: int) -> int | None:
    """Returns the party of a thread's latest fight, if it has had one."""
    state = _run(_LATEST, channel=thread).scalar()
    party: int | None = _document(state)["data"].get("party") if state else None
    return party


def _document(state: str | bytes) -> Json:
    stored = state.encode() if isinstance(state, str) else bytes(state)
    document: Json = json.loads(stored if stored.startswith(b"{") else zlib.decompress(stored))
    return document


def _run(statement: str, **values: Any) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)
