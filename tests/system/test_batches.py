"""The batches that ship with the program pass, and their features at other vector lengths.
Our kernels promise sums that do not drift, so they are held to the tight tolerance."""

import pytest

from tool import DRIVERS, passing


def assert_all_run_and_pass(command, at_least):
    cases = passing(f"--tolerance=tight {command}").cases
    others = [case for case in cases if case["status"] != "passed"]
    assert [case for case in others if not case["reason"].startswith("Invalid case: ")] == []
    assert len(cases) - len(others) >= at_least
    return cases


def test_a_part_of_ci_passes():
    """The whole batch takes as long as all other tests together."""
    cases = assert_all_run_and_pass("--batch=ci --shard=1/16", 7000)
    assert {case["driver"] for case in cases} == set(DRIVERS)


@pytest.mark.parametrize("options", ["--vlen=128 --seed=1 --threads=3", "--vlen=1024 --seed=2"])
def test_every_feature_passes_at_the_outer_vlens_and_on_threads(options):
    assert_all_run_and_pass(f"{options} --batch=features", 5000)


@pytest.mark.parametrize("driver", DRIVERS)
def test_every_large_case_is_past_two_to_the_21(driver):
    cases = passing(f"--mode=L --{driver} --batch=large").cases
    assert min(case["elements"] for case in cases if "elements" in case) > 2**21


def test_smoke_passes():
    assert_all_run_and_pass("--vlen=512 --batch=smoke", 320)
