"""A PostgreSQL database that lasts for one test or benchmark."""

from contextlib import asynccontextmanager
from uuid import uuid4

from sqlalchemy import make_url


@asynccontextmanager
async def new_database(server):
    """Yields the URL of a new database on a server, and drops it afterwards."""
    import asyncpg

    async def run(statement):
        connection = await asyncpg.connect(server)
        await connection.execute(statement)
        await connection.close()

    name = f"test_{uuid4().hex}"
    await run(f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await run(f"DROP DATABASE {name} WITH (FORCE)")
