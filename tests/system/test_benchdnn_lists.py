"""benchdnn's batch files give its cases, in its order."""

import gzip

import pytest

from benchdnn_files import FOLDER, batch_arguments, needs_folder
from tool import passing

pytestmark = needs_folder

COUNTS = {
    "test_eltwise_smoke": 210, "test_eltwise_ci": 4800, "test_eltwise_all": 75713,
    "test_eltwise_bfloat16": 19110, "test_eltwise_float16": 7644, "test_eltwise_float8": 15288,
    "test_binary_smoke": 250, "test_binary_ci": 6040, "test_binary_all": 22913,
    "test_binary_different_dt_ci": 9520, "test_binary_bfloat16": 5000, "test_binary_float16": 5000,
    "test_bnorm_smoke": 100, "test_bnorm_ci": 4445, "test_bnorm_all_plain": 2504,
    "test_bnorm_all_blocked": 1728, "test_bnorm_bfloat16_plain": 736,
    "test_bnorm_bfloat16_blocked": 736, "test_bnorm_float16_plain": 736,
    "test_bnorm_regressions": 1120, "test_bnorm_regressions_large": 6,
}


def test_every_file_is_counted_here():
    assert {path.name for path in FOLDER.glob("inputs/*/test_*")} == set(COUNTS)


@pytest.mark.parametrize("name", COUNTS)
def test_the_cases_are_benchdnns(name):
    with gzip.open(FOLDER / "expected" / f"{name}.cases.gz", "rt") as file:
        # benchdnn may print a global option before the driver's name.
        expected = [line.strip().removeprefix("--allow-enum-tags-only=false ") for line in file]
    # It quotes nothing for the shell, and rounds a float to six digits.
    ours = [
        case["case"].replace("'", "").replace("4294967300", "4.29497e+09")
        for case in passing("--mode=L " + batch_arguments(name)).cases
    ]
    assert len(ours) == len(expected) == COUNTS[name]
    assert next((pair for pair in zip(ours, expected) if pair[0] != pair[1]), None) is None
