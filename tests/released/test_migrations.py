"""A migration means the same in every later release."""

import ast
from pathlib import Path

VERSIONS = Path(__file__).parents[2] / "migrations" / "versions"


def packages_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def test_no_migration_imports_from_the_bot():
    """If this fails, copy what the migration needs into it, since the bot's code will change."""
    migrations = sorted(VERSIONS.glob("*.py"))
    assert migrations
    assert [each.name for each in migrations if "bot" in packages_imported_by(each)] == []
