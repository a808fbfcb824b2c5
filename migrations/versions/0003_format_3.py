"""Format 3: a party knows which fights its members are in, and keeps its requests and its trust"""

import json
import zlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]
Row = sa.Row[*tuple[Any, ...]]
_PARTIES = "SELECT DISTINCT channel_id, fight FROM changes WHERE fight < 0 ORDER BY fight DESC"
_FAMILY = "SELECT id, options FROM channels WHERE id = :family OR parent_id = :family"
_HEAD = """SELECT fight, version, at, label, basis, previous, state FROM changes
    WHERE channel_id = :channel AND {} ORDER BY fight DESC, version DESC LIMIT 1"""
_APPEND = """INSERT INTO changes
    (channel_id, fight, version, at, label, basis, previous, state, events)
    VALUES (:channel, :fight, :version, :at, :label, :basis, :previous, :state, :events)"""


def upgrade() -> None:
    op.add_column("channels", sa.Column("trust_party", sa.Integer()))
    families: dict[int, list[int]] = {}
    for family, key in _run(_PARTIES).all():
        families.setdefault(family, []).append(key)
    for family, keys in families.items():
        channels = _run(_FAMILY, family=family).all()
        running = _running([channel for channel, _ in channels])
        heads = [_run(_HEAD.format("fight = :key"), channel=family, key=key).one() for key in keys]
        # Nobody noted who had set `trust`, so it goes to the GM of the largest party.
        keeper = max(heads, key=lambda head: len(_state(head).get("combatants", ())))
        strict = [each for each, options in channels if _data(options).get("trust") == "gm"]
        for channel in strict:
            keep = "UPDATE channels SET trust_party = :party WHERE id = :channel"
            _run(keep, party=-keeper.fight, channel=channel)
        for head in heads:
            _repair_party(family, head, running, is_strict=bool(strict) and head is keeper)


def _running(channels: list[int]) -> list[tuple[int, int, Json]]:
    """The channel, number and state of each fight that has not ended."""
    found = []
    for channel in channels:
        head = _run(_HEAD.format("fight > 0"), channel=channel).first()
        if head and not (fight := _state(head)).get("ended"):
            found.append((channel, head.fight, fight))
    return found


def _repair_party(
    family: int, head: Row, running: list[tuple[int, int, Json]], is_strict: bool
) -> None:
    """Append a version that agrees with the running fights.

    It is a document of format 2 with some fields of format 3, and is converted like any other.
    """
    camp = _state(head)
    if is_strict:
        camp["is_strict"] = True
    members = {each["id"]: each for each in camp.get("combatants", {}).values()}
    for each in members.values():
        each.pop("away", None)
    for channel, number, fight in running:
        if fight.get("party") != -head.fight:
            continue
        seated = [each.get("member") for each in fight.get("combatants", {}).values()]
        seated = [each for each in seated if each in members]
        camp.setdefault("seats", {})[str(channel)] = seated
        for each in seated:
            _seat(members[each], fight.get("round", 0))
        for each in fight.get("petitions", ()):
            origin = {"channel": channel, "fight": number}
            camp.setdefault("petitions", []).append(each | {"origin": origin})
            camp["last_id"] = max(camp.get("last_id", 0), each["id"])
    if camp != _state(head):
        row = head._asdict() | {"version": head.version + 1, "channel": family}
        _run(_APPEND, **row | {"state": _document(camp), "events": _document([])})


def _seat(member: Json, round_number: int) -> None:
    """While it was in a fight, its conditions were timed by that fight's rounds."""
    member["away"] = member.get("away", 0) + 1
    for each in member.get("conditions", ()):
        if each.get("until") is not None and member["away"] == 1:
            each["until"] = max(each["until"] - round_number, 0)


def _run(statement: str, **values: Any) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)


def _state(row: Row) -> Json:
    stored = row.state.encode() if isinstance(row.state, str) else bytes(row.state)
    return _data(stored if stored.startswith(b"{") else zlib.decompress(stored))


def _data(document: str | bytes) -> Json:
    data: Json = json.loads(document)["data"]
    return data


def _document(data: object) -> bytes:
    return json.dumps({"format": 2, "data": data}).encode()
