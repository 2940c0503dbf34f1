"""benchdnn's smoke and ci files run without a failure, and skip only what they must."""

import re

import pytest

from benchdnn_files import batch_arguments, needs_folder
from tool import passing

pytestmark = needs_folder


# The types and flags that benchrvv can name, but has no arithmetic for.
OUT_OF_SCOPE = re.compile(r"f64|f8_|f4_|e8m0|\b[su]4\b|--oflag")


@pytest.mark.parametrize("name, part, at_least", [
    ("eltwise_smoke", 1, 205), ("binary_smoke", 1, 250), ("bnorm_smoke", 1, 100),
    ("prelu_smoke", 1, 32), ("softmax_smoke", 1, 104), ("lnorm_smoke", 1, 188),
    ("gnorm_smoke", 1, 188), ("reduction_smoke", 1, 784), ("pool_smoke", 1, 372),
    ("reorder_smoke", 1, 648),
    # Of the longer files, one part in so many.
    ("eltwise_ci", 4, 500), ("binary_ci", 4, 1100), ("prelu_ci", 4, 250), ("gnorm_ci", 4, 750),
    ("reduction_ci", 4, 2000), ("reorder_ci", 4, 680), ("bnorm_ci", 24, 160),
    ("softmax_ci", 24, 220), ("pool_ci", 24, 130), ("lnorm_ci", 200, 30),
])
def test_the_file_passes(name, part, at_least):
    result = passing(f"--engine=cpu --shard=1/{part} " + batch_arguments(f"test_{name}"))
    assert result.document["summary"]["passed"] >= at_least
    skipped = [case for case in result.cases if case["status"] == "skipped"]
    for case in skipped:
        is_invalid = case["reason"].startswith("Invalid case: ")
        assert is_invalid or OUT_OF_SCOPE.search(case["case"]), case
