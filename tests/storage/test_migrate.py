import asyncio

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import select, text, update

from bot.errors import CannotStart, StorageFault
from bot.storage.codec import FORMAT
from bot.storage.database import Database, Write
from bot.storage.migrate import HEAD
from bot.storage.tables import changes, metadata
from tests.standin.host import ROOT
from tests.support.calls import open_fight, wound, wounds


async def dump(database):
    return [await database.read(select(table)) for table in metadata.tables.values()]


async def test_the_migrations_make_the_schema_that_a_new_database_gets(database_url):
    def differences(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "migrations"))
        command.upgrade(config, "head")
        return compare_metadata(MigrationContext.configure(connection), metadata)

    database = Database(database_url)
    try:
        async with database.writer.begin() as connection:
            assert await connection.run_sync(differences) == []
    finally:
        await database.close()


async def test_alembic_takes_a_new_database_as_up_to_date(services):
    async with services.database.engine.connect() as connection:
        context = await connection.run_sync(MigrationContext.configure)
        assert await connection.run_sync(lambda _: context.get_current_revision()) == HEAD


async def test_a_database_from_a_newer_release_is_refused_and_untouched(services, open_services):
    await open_fight(services)
    await services.database.write(Write(text("UPDATE alembic_version SET version_num = '9999'")))
    before = await dump(services.database)
    with pytest.raises(CannotStart, match="newer release"):
        await open_services()
    assert await dump(services.database) == before


async def test_a_fight_in_a_newer_format_is_refused_and_untouched(services, open_services):
    await open_fight(services)
    newer = f'{{"format":{FORMAT + 1},"data":{{}}}}'
    await services.database.write(Write(update(changes).values(state=newer)))
    before = await dump(services.database)
    with pytest.raises(StorageFault, match="newer release"):
        await wound(await open_services())
    assert await dump(services.database) == before


async def test_starts_that_come_together_migrate_once(postgres_url, open_services):
    first, *others = await asyncio.gather(*(open_services(postgres_url) for _ in range(3)))
    await open_fight(first)
    assert [await wounds(each) for each in others] == [0, 0]


async def test_a_file_that_is_no_database_is_explained(open_services, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The dragon sleeps. " * 100)
    with pytest.raises(CannotStart, match="could not be opened"):
        await open_services(f"sqlite:///{notes}")
    assert notes.read_text() == "The dragon sleeps. " * 100


def test_the_head_constant_names_the_newest_migration():
    assert ScriptDirectory(ROOT / "migrations").get_heads() == [HEAD]
