"""The batches that ship with the program pass at every vector length."""

import pytest

from tool import passing


def assert_all_run_and_pass(command, at_least):
    cases = passing(command).cases
    others = [case for case in cases if case["status"] != "passed"]
    assert [case for case in others if not case["reason"].startswith("Invalid case: ")] == []
    assert len(cases) - len(others) >= at_least


@pytest.mark.parametrize("driver, cases", [
    ("eltwise", 1500), ("binary", 1200), ("bnorm", 550), ("matrix", 550),
])
def test_ci_passes_at_every_vlen(driver, cases):
    assert_all_run_and_pass(f"--vlen=128,256,512,1024 --{driver} --batch=ci", 4 * cases)


def test_ci_passes_on_three_threads_with_other_data():
    assert_all_run_and_pass("--threads=3 --seed=1 --batch=ci", 3800)


def test_smoke_passes():
    assert_all_run_and_pass("--batch=smoke", 160)
