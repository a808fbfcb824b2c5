"""The benchmark of every command has a case for each, and notices one that does not work."""

import pytest

from benchmarks.every.cases import CASES
from benchmarks.every.listing import missing, with_autocompletes
from benchmarks.every.steps import Case, Scene, Suggest, Use, do
from benchmarks.every.table import Failed, table_of
from bot.ui import control_ids as ids


def test_every_command_control_and_form_has_a_case():
    assert missing(CASES) == [], "Add a line to benchmarks/every/cases.py."


@pytest.mark.parametrize("name", ["/roll", "/party rest", "done control", "mend form"])
def test_one_with_no_case_is_named(name):
    assert missing([case for case in CASES if case.timed.name != name]) == [name]


def test_an_autocomplete_borrows_its_commands_case():
    cases = with_autocompletes([Case(Scene.CAMP, do("macro delete", name="smite"))])
    assert [case.name for case in cases] == ["/macro delete", "/macro delete name: autocomplete"]


async def test_each_case_works_and_one_that_does_not_is_noticed(tmp_path):
    wrong = {
        "Nobody here is called": do("melee", "Brann", target="Unicorn"),
        "Admit": do("encounter join", "Nell", name="Osric", stats="Fighter 1, hp 5, sword"),
        "sees no award control": Use(ids.Award),
        "nothing was suggested": Suggest("macro delete", "name", {}, by="Nell"),
    }
    async with table_of(1, tmp_path) as table:
        for case in with_autocompletes(CASES):
            await table.time(case)
        for complaint, step in wrong.items():
            with pytest.raises(Failed, match=complaint):
                await table.time(Case(Scene.FIGHT, step))
