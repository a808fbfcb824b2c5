"""Give a party to each fight of format 1 that can still be played, reopened or undone into

A fight takes its members' hit points from its party's camp, and undo takes them back through the
camp's versions. So each command from before the party is given the version that it would have made,
and then one more puts the camp as it is to stand now.
"""

import json
import zlib
from copy import deepcopy
from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0005"
down_revision = "0004"

Json = dict[str, Any]
Members = dict[int, int]  # Each one's id in the camp, by its id in the fight.

_MOST_MEMBERS = 200
_RESOURCES = {"spell ": "spell", "use of ": "power", "power of ": "weapon_power", "": "shield"}
# Only a channel's latest fight can be changed. A GM's newest has the first claim on the members.
_LATEST_FIGHTS = """SELECT channel_id, max(number), coalesce(max(parent_id), channel_id)
    FROM fights JOIN channels ON channels.id = channel_id
    GROUP BY channel_id ORDER BY max(fights.id) DESC"""
_PARTIES = """SELECT DISTINCT -fight AS party FROM changes WHERE channel_id = :family AND fight < 0
    ORDER BY party DESC"""
_ROW = """SELECT channel_id, fight, version, at, label, basis, previous, state FROM changes
    WHERE channel_id = :channel AND fight = :fight AND version <= :version
    ORDER BY version DESC LIMIT 1"""
_REWRITE = """UPDATE changes SET state = :state
    WHERE channel_id = :channel_id AND fight = :fight AND version = :version"""
_APPEND = """INSERT INTO changes
    (channel_id, fight, version, at, label, basis, previous, state, events)
    VALUES (:channel_id, :fight, :version, :at, :label, :basis, :previous, :state, :events)"""
_LIST_USER = """INSERT INTO participants (user_id, channel_id, fight)
    VALUES (:user, :channel_id, :fight) ON CONFLICT DO NOTHING"""
_LIST_FAMILY = """INSERT INTO channels (id, guild_id, options)
    SELECT :family, guild_id, :options FROM channels WHERE id = :channel ON CONFLICT DO NOTHING"""
_LAST = 2**31 - 1


def upgrade() -> None:
    for channel, number, family in _run(_LATEST_FIGHTS).all():
        if _data(_row(channel, number, version=1)).get("party"):
            continue
        # The rows that undo passes through, the earliest first.
        rows = [_row(channel, number)]
        while rows[0]["previous"]:
            rows.insert(0, _row(channel, number, rows[0]["previous"]))
        early = [row for row in rows if not _data(row).get("party")]
        if len(early) < len(rows):
            _extend_party_back(family, early, rows[len(early)])
        else:
            _give_party(family, rows)


def _give_party(family: int, rows: list[Json]) -> None:
    """Enrolls the characters of a fight with no party in its GM's, or else in a new one."""
    head = rows[-1]
    fight, camp = _data(head), _camp_of_gm(family, head)
    present = deepcopy(camp["state"])
    members = _enroll(fight, present["data"])
    _replay(rows, members, camp, present)
    if fight.get("ended"):
        # The party has gone on since, and only undoing the end takes it back to this fight.
        change = _append(camp, present)
        _rewrite(head, party_version=camp["version"], party_change=change)
    else:
        _append(camp, _seated(camp["state"], head["channel_id"], members))


def _extend_party_back(family: int, early: list[Json], first: Json) -> None:
    """Gives the party that a fight got with the row `first` to the rows before that one.

    That command enrolled the members too. Its change to the camp is made again after the early
    rows' versions, so that undoing it leaves them enrolled.
    """
    fight = _data(first)
    key, version = -fight["party"], fight["party_version"]
    camp, after = _row(family, key), _row(family, key, version)
    present, is_changed = camp["state"], fight.get("party_change") or fight.get("wrote")
    if not is_changed:
        before = after["state"]
    elif version > 1:
        before = _row(family, key, version - 1)["state"]
    else:
        before = _new_camp(_data(early[-1]))
    members = {each["id"]: each["member"] for each in _combatants(fight) if each.get("member")}
    _replay(early, members, camp, before)
    _rewrite(first, party_change=_append(camp, after["state"]))
    _append(camp, present)


def _camp_of_gm(family: int, head: Json) -> Json:
    """Returns the last row of the newest party that a fight's GM runs, founding one if need be."""
    fight, parties = _data(head), _run(_PARTIES, family=family).scalars().all()
    for party in parties if fight["gm"] else ():
        if _data(camp := _row(family, -party))["gm"] == fight["gm"]:
            return camp
    options = json.dumps({"format": 3, "data": {}})
    _run(_LIST_FAMILY, family=family, channel=head["channel_id"], options=options)
    camp = {"channel_id": family, "fight": -max(parties, default=0) - 1, "version": 0}
    camp |= {"at": head["at"], "label": "Party", "basis": 1, "previous": None, "state": None}
    _append(camp, _new_camp(fight))
    return camp


def _new_camp(fight: Json) -> Json:
    camp = {"title": "Party", "gm": fight["gm"], "system": fight["system"], "is_camp": True}
    return {"format": 3, "data": camp}


def _enroll(fight: Json, camp: Json) -> Members:
    """Finds a member for each of the party's combatants, or takes an id for a new one.

    One whose namesake is another player's, or is in another fight, stays a guest.
    """
    members: Members = {}
    by_name = {_visible(member["name"]): member for member in _combatants(camp)}
    taken = {member for seated in camp.get("seats", {}).values() for member in seated}
    for combatant in _combatants(fight):
        name, player = _visible(combatant["name"]), combatant.get("player")
        if not player and combatant["side"] != "Party":
            continue
        if name not in by_name and len(by_name) < _MOST_MEMBERS:
            camp["last_id"] = camp.get("last_id", 0) + 1
            by_name[name] = {"id": camp["last_id"], "player": player}
        member = by_name.get(name)
        if member and member.get("player") == player and member["id"] not in taken:
            members[combatant["id"]] = member["id"]
            taken.add(member["id"])
    return members


def _replay(rows: list[Json], members: Members, camp: Json, before: Json) -> None:
    """Marks the members in each row, and appends the camp as that row's command would leave it."""
    for row in rows:
        after = deepcopy(before)
        after["data"]["gm"] = _data(row)["gm"]
        for combatant in _combatants(_data(row)):
            if member := members.get(combatant["id"]):
                combatant["member"] = member
                _keep(combatant, after["data"])
        change = _append(camp, after)
        # No camp has a version 0, so the fight takes its members' XP and gold as it is next read.
        _rewrite(row, party=-camp["fight"], party_version=0, party_change=change)


def _keep(combatant: Json, camp: Json) -> None:
    """Gives a member all that format 1 kept of it. A new one has its level's starting XP."""
    everyone, key = camp.setdefault("combatants", {}), str(combatant["member"])
    if key not in everyone:
        new = {name: combatant[name] for name in ("name", "kind", "side")}
        xp = _format_2()._xp_at(combatant["stats"])
        everyone[key] = new | {"id": combatant["member"], "xp": xp}
    member = everyone[key]
    member |= {name: combatant.get(name) for name in ("stats", "hp", "max_hp", "player")}
    member.pop("spent_today", None)
    marks = combatant.get("spent_today", ())
    member["used_today"] = combatant.get("used_today") or [_spent(mark) for mark in marks]


def _spent(mark: str) -> Json:
    prefix = next(filter(mark.startswith, _RESOURCES))
    return {"resource": _RESOURCES[prefix], "name": mark.removeprefix(prefix)}


def _seated(document: Json, channel: int, members: Members) -> Json:
    """Returns a camp that knows which members are in a channel's fight."""
    document = deepcopy(document)
    seats = document["data"].setdefault("seats", {})
    seats[str(channel)] = list(members.values())
    if document["format"] < 3:  # There, the seats count only if `away` agrees with them.
        for member in _combatants(document["data"]):
            member["away"] = sum(member["id"] in seated for seated in seats.values())
    return document


def _append(camp: Json, document: Json) -> int:
    """Adds a version that the party's own undo passes over. Returns it, or 0 if none is needed."""
    document = deepcopy(document)
    document["data"].pop("cause", None)
    if document == camp["state"]:
        return 0
    camp |= {"version": camp["version"] + 1, "state": document}
    _run(_APPEND, **camp | {"state": _packed(document), "events": b'{"format":3,"data":[]}'})
    players = {member.get("player") for member in _combatants(document["data"])}
    for user in {document["data"]["gm"], *players} - {None}:
        _run(_LIST_USER, user=user, **camp)
    return int(camp["version"])


def _rewrite(row: Json, **fields: int) -> None:
    _data(row).pop("wrote", None)  # Format 2's name for `party_change`.
    _data(row).update(fields)
    _run(_REWRITE, **row | {"state": _packed(row["state"])})


def _row(channel: int, fight: int, version: int = _LAST) -> Json:
    """Returns a row of `changes`, with its state as a plain document."""
    row = _run(_ROW, channel=channel, fight=fight, version=version).one()._asdict()
    stored = row["state"].encode() if isinstance(row["state"], str) else bytes(row["state"])
    return row | {"state": json.loads(stored if stored[:1] == b"{" else zlib.decompress(stored))}


def _data(row: Json) -> Json:
    data: Json = row["state"]["data"]
    return data


def _combatants(fight: Json) -> list[Json]:
    return list(fight.get("combatants", {}).values())


def _packed(document: Json) -> bytes:
    return zlib.compress(json.dumps(document).encode(), 1)


def _visible(name: str) -> str:
    return str(_format_2()._visible(name))


def _format_2() -> Any:
    """The migration that founded the first parties. Its tables of names and XP never change."""
    return context.script.get_revision("0002").module


def _run(statement: str, **values: Any) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)
