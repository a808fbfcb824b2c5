"""Format 2: a sheet becomes a document, users keep macros and rooms, and parties last

A migration must mean the same in every later release. So this one works on plain JSON, with its own
copy of each rule and table as format 2 had it. Do not bring them up to date.
"""

import json
import re
import unicodedata
from collections import Counter
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

# A sheet of format 1 was a line, which was always printed in this form.
_LINE = re.compile(
    r"(?:HD (?:(?P<whole>[1-9]\d*)(?P<pips>\+\d+|-1)?|½|1d(?P<faces>\d+) hp)"
    r"|(?P<calling>Fighter|Cleric|Magic-User|Thief|Dwarf|Halfling|Elf) (?P<level>\d+)"
    r"|Elf (?P<elf_level>\d+) as magic-user|(?P<normal>Normal Human))(?=,|$)"
    r"(?:, hp (?P<hp>-?\d+)(?:/(?P<max_hp>\d+))?)?"
    r"(?:, STR (?P<strength>\d+))?(?:, DEX (?P<dexterity>\d+))?"
    r"(?:, HEART (?P<heart>[-+]\d+))?(?:, AC (?P<ac>-?\d+))?"
    r"(?:, (?P<armor>leather|chain|plate)(?: \+(?P<armor_plus>\d))?"
    r"(?P<legendary> \(legendary\))?(?=,|$))?"
    r"(?:, (?P<has_shield>shield)(?: \+(?P<shield>\d))?(?=,|$))?"
    r"(?:, ring of protection \+(?P<ring>\d)(?=,|$))?"
    r"(?P<weapons>.*?)"
    r"(?:, ML (?P<morale>\d+))?(?:, CP (?P<prowess>-?\d+))?(?:, tier (?P<tier>\d+))?"
)
# The groups that are each a field of the stats, as they stand.
_NUMBERS = "level hp max_hp strength dexterity heart ac shield ring morale prowess tier"
_WEAPON = re.compile(r"(, | or )(?:(\d+) × )?([^,(]+?)(?: \+(\d))?(?: \((.*?)\))?(?=, | or |$)")
_DAMAGE = re.compile(r"(?:(\d+d\d+(?:\+\d+d\d+)*)(?:×(\d+))?)?([-+]?\d+)?")
# The line left out the traits that a weapon has by its name.
_IMPLIED_TRAITS: dict[str, tuple[str, ...]] = {
    r"sling|boulder|rock|stone": ("blunt", "missile"),
    r"(?:long|short|cross|composite)?[- ]?bow|arrow|javelin|dart|blowgun|tail spike|spit"
    r"|throw(?:n|ing) [a-z]+": ("missile",),
    r"maul|(?:two|2)[- ]?handed (?:mace|flail|club|(?:war ?)?hammer)": ("blunt", "heavy"),
    r"(?:(?:two|2)[- ]?handed |2h |great ?)(?:sword|(?:battle[- ]?)?axe)|battle[- ]?axe|halberd"
    r"|pole[- ]?(?:arm|axe)|pike|glaive|claymore|zweihander|bardiche": ("heavy",),
    r"mace|(?:war ?)?hammer|club|cudgel|flail|(?:quarter ?)?staff|morning ?star": ("blunt",),
    r"dagger|knife": ("light", "thrown"),
    r"short ?sword|rapier|stiletto": ("light",),
    r"spear|hand ?axe|hatchet|trident": ("thrown",),
    r"(?:long|broad|bastard)? ?sword|axe|scimitar|sab(?:er|re)|cutlass|lance|pick|whip|weapon": (),
}

# Where each level starts, in hundreds of XP.
_LEVELS = {
    "Fighter": (0, 20, 40, 80, 160, 320, 640, 1200, 2400, 3600, 4800, 6000, 7200, 8400),
    "Cleric": (0, 15, 30, 60, 120, 250, 500, 1000, 2000, 3000, 4000, 5000, 6000, 7000),
    "Magic-User": (0, 25, 50, 100, 200, 400, 800, 1500, 3000, 4500, 6000, 7500, 9000, 10500),
    "Thief": (0, 12, 24, 48, 96, 200, 400, 800, 1600, 2800, 4000, 5200, 6400, 7600),
    "Dwarf": (0, 22, 44, 88, 170, 350, 700, 1400, 2700, 4000, 5300, 6600),
    "Halfling": (0, 20, 40, 80, 160, 320, 640, 1200),
    "Elf": (0, 40, 80, 160, 320, 640, 1200, 2500, 4000, 6000),
    "Elf as magic-user": (0, 40, 80, 160, 320, 640, 1200, 2500, 4000, 6000),
}
# What a member takes from its last fight. No condition of format 1 outlasted one.
_LASTING = ("name", "kind", "side", "stats", "hp", "max_hp", "player", "spent_today")
_LOOKALIKES = str.maketrans("’‘ʼ′´“”″−–—‑‒‐⁄✕＋", "'''''\"\"\"------/×+")
_FILLERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0000-\U000e0fff]"
)


def upgrade() -> None:
    op.drop_index("ix_seats_channel_id", "seats")
    op.rename_table("seats", "participants")
    op.create_index("ix_participants_channel_id", "participants", ["channel_id"])
    _structure_sheets()
    _found_parties()
    _link_threads()
    _make_changes_binary()
    with op.batch_alter_table("fights") as fights:
        fights.drop_index("ix_fights_family_id")
        for column in ("family_id", "gm_id", "has_players"):
            fights.drop_column(column)
    op.create_table(
        "macros",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "monsters", "notes")),
    )
    op.create_table(
        "display_names",
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("replacement", sa.Text(), nullable=False),
    )
    op.create_table(
        "memberships", sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False)
    )


def _link_threads() -> None:
    op.add_column("channels", sa.Column("parent_id", sa.BigInteger()))
    op.add_column("channels", sa.Column("last_deleted", sa.Integer()))
    op.create_index("ix_channels_parent_id", "channels", ["parent_id"])
    op.execute(
        """UPDATE channels SET parent_id = (
            SELECT max(family_id) FROM fights
            WHERE channel_id = channels.id AND family_id <> channel_id
        )"""
    )


def _make_changes_binary() -> None:
    """Old rows stay uncompressed, and are read as they are."""
    with op.batch_alter_table("changes") as changes:
        for name in ("state", "events"):
            using = f"convert_to({name}, 'UTF8')"
            changes.alter_column(name, type_=sa.LargeBinary(), postgresql_using=using)


def _structure_sheets() -> None:
    """Now, and not as each is read: reading thousands of lines again would slow every command."""
    connection = op.get_bind()
    rewrite = sa.text(
        "UPDATE sheets SET stats = :sheet WHERE user_id = :user AND shelf = :shelf AND key = :key"
    )
    rows = connection.execute(sa.text("SELECT user_id, shelf, key, name, stats FROM sheets")).all()
    for user, shelf, key, name, line in rows:
        sheet = _document(_sheet(name, line))
        connection.execute(rewrite, {"sheet": sheet, "user": user, "shelf": shelf, "key": key})
    with op.batch_alter_table("sheets") as sheets:
        sheets.drop_column("name")
        sheets.alter_column("stats", new_column_name="sheet")


def _sheet(name: str, line: str) -> Json:
    """The sheet that a line stood for. A line that cannot be read is kept as its note."""
    sheet = {"name": name, "source": line, "id": uuid4().hex}
    try:
        return sheet | {"stats": _stats(line)}
    except ValueError:
        return sheet | {"stats": {}, "notes": [line]}


def _stats(line: str) -> Json:
    if not (parts := _LINE.fullmatch(line)):
        raise ValueError(line)
    stats: Json = {key: int(parts[key]) for key in _NUMBERS.split() if parts[key]}
    if parts["calling"] or parts["normal"]:
        stats["calling"] = parts["calling"] or parts["normal"]
    elif parts["elf_level"]:
        stats |= {"calling": "Elf as magic-user", "level": int(parts["elf_level"])}
    else:
        dice = {key: int(parts[key]) for key in ("whole", "pips", "faces") if parts[key]}
        stats["hit_dice"] = {"whole": 0} | dice
    if parts["hp"]:
        stats.setdefault("max_hp", stats["hp"])
    if parts["armor"]:
        plus, legendary = int(parts["armor_plus"] or 0), bool(parts["legendary"])
        stats["armor"] = {"kind": parts["armor"], "plus": plus, "legendary": legendary}
    if parts["has_shield"]:
        stats.setdefault("shield", 0)
    stats["routines"] = _routines(parts["weapons"], is_character="calling" in stats)
    return stats


def _routines(text: str, is_character: bool) -> list[list[Json]]:
    """The attacks, grouped as they are made. A character's weapons are all alternatives."""
    routines: list[list[Json]] = []
    for joiner, count, name, plus, brackets in _WEAPON.findall(text):
        weapon = {"name": name, "count": int(count or 1), "plus": int(plus or 0)}
        traits = brackets.split(", ") if brackets else []
        if brackets[:1].isdigit():
            weapon["damage"] = _damage(traits.pop(0))
        weapon["traits"] = sorted({*traits, *_implied_traits(name)})
        if joiner == " or " or is_character or not routines:
            routines.append([])
        routines[-1].append(weapon)
    return routines


def _damage(text: str) -> Json:
    if not (parts := _DAMAGE.fullmatch(text)):
        raise ValueError(text)
    dice, times, bonus = parts.groups("")
    pools = [(int(count), int(faces)) for count, faces in re.findall(r"(\d+)d(\d+)", dice)]
    return {"pools": pools, "bonus": int(bonus or 0), "times": int(times or 1)}


def _implied_traits(name: str) -> tuple[str, ...]:
    """Those of the weapon that is named last: a `stone club` is a club. The first wins a tie."""
    last_end = 0
    implied: tuple[str, ...] = ()
    for weapons, traits in _IMPLIED_TRAITS.items():
        found = re.search(rf"\b(?:{weapons})s?\b", name, re.IGNORECASE)
        if found and found.end() > last_end:
            last_end, implied = found.end(), traits
    return implied


def _found_parties() -> None:
    """Until now, a party was whoever had lived through a GM's last fight with players in it."""
    connection, numbers = op.get_bind(), Counter[int]()
    last = """SELECT family_id, channel_id, number FROM fights WHERE id IN (
        SELECT max(id) FROM fights WHERE has_players AND gm_id IS NOT NULL GROUP BY family_id, gm_id
    ) ORDER BY id"""
    head = """SELECT at, state FROM changes WHERE channel_id = :channel AND fight = :fight
        ORDER BY version DESC LIMIT 1"""
    found = """INSERT INTO changes (channel_id, fight, version, at, label, basis, state, events)
        VALUES (:family, :party, 1, :at, 'Party', 1, :state, :events)"""
    seat = "INSERT INTO participants (user_id, channel_id, fight) VALUES (:user, :family, :party)"
    enlist = """INSERT INTO channels (id, guild_id, options)
        SELECT :family, guild_id, :options FROM channels WHERE id = :channel
        ON CONFLICT DO NOTHING"""
    for family, channel, number in connection.execute(sa.text(last)).all():
        at, state = connection.execute(sa.text(head), {"channel": channel, "fight": number}).one()
        camp = _camp(json.loads(state)["data"])
        numbers[family] -= 1
        party = {"family": family, "party": numbers[family]}
        values = {"at": at, "state": _document(camp), "events": _document([])}
        connection.execute(sa.text(found), party | values)
        listed = {"family": family, "channel": channel, "options": '{"format":1,"data":{}}'}
        connection.execute(sa.text(enlist), listed)
        players = {each.get("player") for each in camp["combatants"].values()}
        for user in {camp["gm"], *players} - {None}:
            connection.execute(sa.text(seat), party | {"user": user})


def _camp(fight: Json) -> Json:
    """The party that a fight leaves: the living who have a player or are on the party's side."""
    members: dict[str, Json] = {}
    for each in fight.get("combatants", {}).values():
        name, belongs = _visible(each["name"]), each.get("player") or each["side"] == "Party"
        if belongs and each["hp"] > 0 and name not in members:
            lasting = {key: each[key] for key in _LASTING if key in each}
            members[name] = {"id": len(members) + 1, **lasting, "xp": _xp_at(each["stats"])}
    return {
        "title": "Party",
        "gm": fight["gm"],
        "system": fight["system"],
        "combatants": {each["id"]: each for each in members.values()},
        "last_id": len(members),
        "is_camp": True,
    }


def _visible(name: str) -> str:
    """A name as it looks, since a party has no two members that cannot be told apart."""
    shown = "".join(each for each in _FILLERS.sub("", name) if unicodedata.category(each) != "Cf")
    folded = unicodedata.normalize("NFKC", shown.translate(_LOOKALIKES)).casefold()
    return " ".join(folded.translate(_LOOKALIKES).split())


def _xp_at(stats: Json) -> int:
    """Where its level starts, or the last level of its class. Monsters and normal humans have 0."""
    starts = _LEVELS.get(stats.get("calling", ""), (0,))
    level = min(stats.get("level", 1), len(starts))
    return 100 * starts[level - 1]


def _document(data: object) -> str:
    return json.dumps({"format": 2, "data": data}, ensure_ascii=False, separators=(",", ":"))
