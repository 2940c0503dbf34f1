"""benchdnn's smoke and ci files run without a failure, and skip only what they must."""

import pytest

from benchdnn_files import batch_arguments, needs_folder
from tool import passing

pytestmark = needs_folder


@pytest.mark.parametrize("name, at_least", [
    ("test_eltwise_smoke", 205), ("test_binary_smoke", 250), ("test_bnorm_smoke", 100),
    ("test_eltwise_ci", 2268), ("test_binary_ci", 4956), ("test_bnorm_ci", 4445),
])
def test_the_file_passes(name, at_least):
    result = passing("--engine=cpu " + batch_arguments(name))
    assert result.document["summary"]["passed"] >= at_least
    skipped = [case for case in result.cases if case["status"] == "skipped"]
    for case in skipped:
        lacks_type = "f64" in case["case"] or "f8_" in case["case"]
        assert lacks_type or case["reason"].startswith("Invalid case: "), case
