"""A few of the kills that the benchmark makes by the thousand."""

import sys

import pytest

from benchmarks.kills import lane


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork server")
def test_a_kill_loses_no_answered_command(tmp_path):
    verdicts = lane(f"sqlite:///{tmp_path}/boxcars.db", kills=5)
    assert verdicts.total() == 5 and all(each.startswith("whole") for each in verdicts)
