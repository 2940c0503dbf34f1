"""Lanes that were never set, or are left over, reach the result through maxima and minima too."""

import pytest
from twins import by_fault, outcomes

EACH_ROW = "for (size_t r = 0; r < rows; ++r)"


def assert_only_the_fault_fails(call, options):
    mended, faulty = by_fault("lanes.c", call, options)
    assert (outcomes(mended), outcomes(faulty)) == ({"passed"}, {"wrong_value"})
    return faulty


@pytest.mark.parametrize("maximum", [
    "unset_maximum", "unset_seed_of_maximum", "short_load", "short_load_over_zeros",
    "padded_on_the_stack", "unset_scalar",
])
def test_in_the_maximum_of_a_softmax(maximum):
    assert_only_the_fault_fails(
        f"{EACH_ROW} softmax({maximum}, cols, src + r * cols, dst + r * cols)",
        "--softmax 1x3 1x19 5x10")


@pytest.mark.parametrize(("function", "algorithm"), [
    ("unset_maximum", "max"), ("unset_seed_of_maximum", "max"),
    ("unset_minimum", "min"), ("unset_seed_of_minimum", "min"),
])
def test_in_a_reduction_of_any_size(function, algorithm):
    assert_only_the_fault_fails(
        f"*dst = {function}(cols, src)",
        f"--reduction alg={algorithm} accept=specials:nan 1:1 1000:1 70001:1 200001:1")


def test_under_a_mask():
    (case,) = assert_only_the_fault_fails(
        "leaky_relu(n, src, dst, alpha)", "--eltwise alg=relu alpha=0.5 range=-9:9 1000")
    assert "lanes that it never set, or that are left over" in case["reason"]
    assert "tightest_accept" not in case["check"]
