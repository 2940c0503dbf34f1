"""Every kind of vector access is held to the alignment that the K1 and the K230 need."""

import pytest
from tool import SOURCE, qemu_version, run

needs_vectors = pytest.mark.skipif(qemu_version() < (8, 1), reason="needs QEMU 8.1")
FAULTS = {
    "gather_base": "`vluxei16.v v8, (",
    "segments": "got an address that is 2 past a multiple of 4",
    "strided_segments": "got a stride of 9 bytes",
    "whole_register": "got an address that is 4 past a multiple of 8",
    "first_fault": "`vle32ff.v v8, (",
    "second_pass": "got an address that is 2 past a multiple of 4",
    "through_pointer": "got an address that is 1 past a multiple of 4",
    "generated": "`vle32.v v8, (a0)` got an address that is 2 past",
    "constant_address": "got an address that is 3 past a multiple of 4",
    "one_pointer_tested": "`vse32.v v",
}
FAULTS_OF_INDICES = {
    "gather_index": "is 1 past a multiple of 4 for element 3",
    "scatter_index": "is 1 past a multiple of 4 for element 3",
    "scatter_segments": "is 2 past a multiple of 4 for element 3",
    "stale_indices": "is 1 past a multiple of 4 for element 2",
    "short_shift": "is 2 past a multiple of 4 for element 1",
}


def outcome(habits, options="", sizes="64"):
    calls = " ".join(f"--call='{habit}(n, src, dst)'" for habit in habits)
    return run(
        f"--source={SOURCE}/tests/system/kernels/misaligned.c {calls} {options} --cpu=k1 "
        f"--eltwise dir=FWD_I dt=u8 alg=relu {sizes}"
    )


@pytest.mark.parametrize("faults", [FAULTS, pytest.param(FAULTS_OF_INDICES, marks=needs_vectors)])
def test_each_kind_of_access_is_seen(faults):
    for case, (habit, words) in zip(outcome(faults).cases, faults.items(), strict=True):
        assert case.get("failure") == "misaligned_access", habit
        assert words in case["reason"]
    assert outcome(faults, "--define=MENDED").status == 0


@pytest.mark.parametrize(
    "habit", ["only_when_large", pytest.param("index_when_large", marks=needs_vectors)]
)
def test_a_fault_that_only_a_large_case_has_is_seen(habit):
    small, large = outcome([habit], sizes="100000 100001").cases
    assert (small["status"], large["failure"]) == ("passed", "misaligned_access")
    assert outcome([habit], "--define=MENDED", "100001").status == 0


def test_an_odd_index_that_traps_nowhere_passes():
    result = outcome(["masked_off", "gather_of_bytes"])
    assert result.status == 0
    unchecked = " ".join(result.document["run"].get("checks_off", []))
    assert ("misaligned indices" in unchecked) == (qemu_version() < (8, 1))
