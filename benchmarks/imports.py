"""The processor time of importing a full bestiary, step by step, from each kind of file."""

import csv
import io
import random
import time

from benchmarks.scene import scratch
from bot import limits
from bot.cogs.library.cards import import_card
from bot.config import Settings
from bot.notation.bestiary import read_file, write_bestiary
from bot.service.services import Services
from bot.storage.migrate import migrate

_LABELS = ("Hit Dice", "Armor Class", "Attacks", "Damage", "Move", "Morale", "XP")
_STEPS = ("reading", "storing", "the reply", "in all")


def monsters() -> dict[str, tuple[str, ...]]:
    """Returns each monster's values by its name. Few are alike, so no cache flatters the time."""
    roll = random.Random(1).randint
    return {
        f"Lurking horror {number}": (
            f"{roll(1, 12)}+{roll(1, 3)}",
            str(roll(-2, 9)),
            "2 claws, 1 bite",
            "1d{0}/1d{0}/{1}d{2}".format(2 * roll(2, 4), roll(1, 4), 2 * roll(2, 6)),
            str(30 * roll(1, 8)),
            str(roll(5, 12)),
            str(5 * roll(1, 900)),
        )
        for number in range(limits.SHEETS.most)
    }


def files() -> dict[str, str]:
    table, lines, blocks = io.StringIO(), [], []
    writer = csv.writer(table)
    writer.writerow(("Name", *_LABELS))
    for name, values in monsters().items():
        writer.writerow((name, *values))
        dice, armor, _, damage, move, morale, xp = values
        claw, _, bite = damage.split("/")
        lines.append(
            f"{name}: HD {dice}, AC {armor}, 2 × claw ({claw}), bite ({bite}), "
            f"MV {move}, ML {morale}, XP {xp}\n"
        )
        fields = "".join(map("{}: {}\n".format, _LABELS, values))
        blocks.append(f"{name}\n{fields}It lurks in wet caves, and hunts by night.\n\n")
    return {"CSV": table.getvalue(), "lines": "".join(lines), "blocks": "".join(blocks)}


async def measure(services: Services, user: int, text: str) -> list[float]:
    """Returns the seconds of each step. The file is read here, where its time can be counted."""
    began = time.process_time()
    bestiary = read_file(text.encode())
    read = time.process_time()
    imported = await services.library.save_all(user, bestiary)
    stored = time.process_time()
    import_card(imported)
    write_bestiary(bestiary.sheets)
    ended = time.process_time()
    assert imported.added == limits.SHEETS.most, bestiary.refused[:1]
    return [read - began, stored - read, ended - stored, ended - began]


async def report() -> None:
    print(f"{limits.SHEETS.most:,} from" + "".join(f"{step:>11}" for step in _STEPS))
    with scratch() as folder:
        services = Services(Settings(database_url=f"sqlite:///{folder}/bench.db"), random.Random(1))
        await migrate(services.database)
        for user, (kind, text) in enumerate(files().items(), 1):
            seconds = await measure(services, user, text)
            print(f"{kind:10}" + "".join(f"{each:9.2f} s" for each in seconds), flush=True)
        await services.database.close()
