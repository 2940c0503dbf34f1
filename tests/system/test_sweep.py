"""Without a descriptor, a call gets the sizes and the parameters on which its faults show."""

import itertools
import re
import shlex

import pytest
from tool import SOURCE, passing, refusal, run
from twins import by_fault, outcomes

KERNELS = SOURCE / "tests/system/kernels"
SWEPT = f"--source={KERNELS}/swept.c"
POOL = "max_pool_nhwc(src, dst, mb, channels, ih, iw, oh, ow, kh, kw, sh, sw, ph, pw, dh, dw)"
POOL_OPTIONS = "--pool dir=FWD_I alg=max dt=s8 tag=axb"
SCALE = "scale(rows, cols, inner, src, src_scales, dst)"


def listed(call, options):
    """The call need not compile for a list."""
    return passing(f"{SWEPT} --call='{call}' --mode=L {options}").cases


def shapes(call, options):
    """The first shape of each descriptor."""
    return [tuple(map(int, case["case"].split()[-1].split(":")[0].split("x")))
            for case in listed(call, options)]


@pytest.mark.parametrize("options", [
    "--softmax", "--softmax axis=0", "--softmax axis=-2", "--reduction", "--prelu",
    "--reorder attr-scales=src:per_dim_1",
])
def test_every_dimension_that_the_call_sees_gets_every_kind_of_length(options):
    found = shapes("f(rows, cols, inner, src, src_scales, weights, dst)", options)
    swept = [set(lengths) for lengths in zip(*found) if len(set(lengths)) > 2]
    assert len(swept) == (2 if "axis=0" in options else 3)
    for lengths in swept:
        assert {*range(1, 18), 31, 32, 33, 197, 1023, 1025, 5120, 32000, 128256} <= lengths
        for power in (15, 16, 17):
            assert any(2**power < length < 1.1 * 2**power for length in lengths)


def test_a_kernel_for_one_row_gets_one_row():
    for options in ["--eltwise", "--softmax", "--lnorm dir=FWD_I", "--reduction"]:
        found = shapes("f(cols, eps, src, dst)", options)
        assert max(map(max, found)) > 2**17
        assert all(sum(length > 1 for length in shape) <= 1 for shape in found)


def test_open_parameters_meet_in_pairs_and_given_ones_stay():
    call = "f(n, src, dst, alpha, beta)"
    pairs = {(case["parameters"]["alpha"], case["parameters"]["beta"])
             for case in listed(call, "--eltwise alg=linear")}
    alphas, betas = map(set, zip(*pairs))
    assert min(len(alphas), len(betas)) > 3 and pairs == set(itertools.product(alphas, betas))
    assert {case["parameters"]["alpha"]
            for case in listed(call, "--eltwise alg=linear alpha=2")} == {"2"}


def test_a_flag_that_the_call_passes_is_added_to_those_that_choose_its_tensors():
    call = "f(cols, src, scale, eps, rms, dst)"
    for given, swept in [("C", {"C", "CM"}), ("CM", {"CM"})]:
        cases = listed(call, f"--lnorm dir=FWD_I flags={given}")
        assert {case["parameters"]["flags"] for case in cases} == swept


def test_the_seed_alone_decides_the_cases():
    first, again, other = (shapes("f(rows, cols, src, dst)", f"--seed={seed} --eltwise")
                           for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(("file", "call", "options"), [
    ("swept.c", "dequantize(n, src, dst, src_scale, src_zero_point)", "--reorder sdt=s8"),
    ("swept.c", "leaky(n, src, dst, alpha)", "--eltwise alg=relu"),
    ("swept.c", "(void)transposed; transpose(rows, cols, src, dst)", "--reorder stag=ab dtag=ba"),
    ("swept.c", "absolute_with_a_special_length(n, src, dst)", "--eltwise alg=abs"),
    ("swept.c", "sum_in_shorts(cols, src, dst)",
     "--sizes=cols=:300 --reduction alg=sum sdt=s8 ddt=s32"),
    ("swept.c",
     "leaky_bytes(n, src, dst, alpha, src_scale, dst_scale, src_zero_point, dst_zero_point)",
     "--sizes=n=:40 --eltwise alg=relu dt=u8"),
    ("channels.c", SCALE, "--reorder attr-scales=src:per_dim_1 --sizes='rows=:9; inner=:9'"),
    ("channels.c", "average(planes, ih * iw, src, dst)", "--pool dir=FWD_I alg=avg_np dt=s8"),
])
def test_a_fault_is_caught_and_its_mended_twin_passes(file, call, options):
    right, faulty = by_fault(file, call, f"--vlen=128 {options}")
    assert outcomes(right) == {"passed"} and "wrong_value" in outcomes(faulty)


def test_a_parameter_gets_the_values_that_the_code_tests_for():
    cases = run(f"{SWEPT} --call='linear_with_shortcuts(n, src, dst, alpha, beta)' --vlen=128 "
                "--define=FAULT=0,1,2 --sizes=n=:40 --eltwise alg=linear").cases
    assert {(case["backend"][-1], case["parameters"]["alpha"])
            for case in cases if "failure" in case} == {("1", "2"), ("2", "1.2345678")}


def test_each_mistake_in_a_window_is_caught():
    command = f"{SWEPT} --call='{POOL}' --vlen=128 --fail-fast {POOL_OPTIONS}"
    assert [run(f"--define=FAULT={fault} {command}").status for fault in range(7)] == [0] + [1] * 6


@pytest.mark.parametrize(("call", "size", "onset"), [
    ("absolute_rows(rows, cols, src, dst)", "rows", 65536),
    ("absolute_through_scratch(n, src, dst)", "n", 3001),
])
def test_a_failure_of_large_sizes_names_the_first_and_the_option_that_avoids_it(call, size, onset):
    command = f"{SWEPT} --call='{call}' --define=FAULT=1 --vlen=128 --eltwise alg=abs"
    result = run(command)
    ((found,),) = (advice["onsets"] for advice in result.document["summary"]["advice"])
    assert (found["size"], found["from"]) == (size, onset)
    option = re.search(rf"fails from {size}={onset} on;.*\s(--sizes=\S+)", result.stderr)[1]
    assert shlex.split(option) == [f"--sizes={found['sizes']}"]
    passing(f"{option} {command}")


def test_a_hang_ends_the_sweep_of_that_variant_alone():
    call = "for (volatile int on = FAULT && n > 2; on;) {} " \
           "for (size_t i = 0; i < n; ++i) dst[i] = fabsf(src[i])"
    cases = run(f"{SWEPT} --call='{call}' --define=FAULT=0,1 --sizes=n=:9 --timeout=1 --jobs=1 "
                "--eltwise alg=abs").cases
    right, faulty = ([case["status"] for case in cases if case["backend"].endswith(fault)]
                     for fault in "01")
    assert right == ["passed"] * 36
    assert faulty == ["passed"] * 8 + ["timeout"] + ["skipped"] * 27


def test_limits_hold_and_their_ends_are_tried():
    options = "--sizes='rows=2,5; cols=:4000/32' --eltwise"
    rows, cols = zip(*shapes("f(rows, cols, src, dst)", options))
    assert set(rows) == {2, 5}
    assert (min(cols), max(cols)) == (32, 4000) and all(length % 32 == 0 for length in cols)


def test_a_shrunk_case_keeps_to_the_limits():
    call = "for (size_t i = 0; i < n; ++i) dst[i] = src[i]"
    case = run(f"{SWEPT} --define=FAULT=0 --call='{call}' --sizes=n=/24 --shrink "
               "--eltwise alg=abs 240").case
    assert case["shrunk"].endswith(" 24")


@pytest.mark.parametrize(("sizes", "words"), [
    ("colls=4", "did you mean"), ("n=9:5", "leaves n no value"), ("n=1 cols=2", "put a ';'"),
])
def test_a_mistake_in_the_limits_is_named(sizes, words):
    assert words in refusal(f"{SWEPT} --call='f(n, src, dst)' --sizes='{sizes}' --eltwise")


def test_one_channel_is_one_column():
    source = f"--source={KERNELS}/channels.c --vlen=128 --define=FAULT=0 --strict"
    passing(f"{source} --call='{SCALE}' --reorder "
            "attr-scales=src:per_dim_0 1x8 attr-scales=src:per_dim_1 4x1x3 1x1x3")
    call = "for (size_t i = 0; i < rows * cols * inner; ++i) " \
           "dst[i] = src[i] * (src[i] > 0 ? 1 : weights[i / inner % cols])"
    passing(f"{source} --call='{call}' --prelu 4x1x3:1x1x1")


def test_the_ci_batch_finds_the_same_mistakes_in_a_window():
    command = (f"{SWEPT} --call='{POOL}' --fail-fast "
               "--match='FWD_I.--dt=s8:s8.--tag=axb.[^-]' --pool --batch=ci")
    assert [run(f"--define=FAULT={fault} {command}").status for fault in range(7)] == [0] + [1] * 6
