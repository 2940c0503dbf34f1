"""Textbook kernels pass at once or after one step of advice, and the advice hides no fault."""

import re

import pytest
from tool import BUILD, SOURCE, passing, run

KERNELS = SOURCE / "tests" / "system" / "kernels"
TEXTBOOK = f"--source={KERNELS}/textbook.c --vlen=128"
PLANTED = f"--backend={BUILD / 'tests' / 'planted' / 'planted'} --fail-fast"
ROWS = "for (size_t r = 0; r < rows; ++r)"
EACH = "for (size_t i = 0; i < n; ++i) dst[i] ="
WINDOWS = "planes, ih, iw, oh, ow, kh, kw, sh, sw, ph, pw, src, dst"
NORM_FAULTS = """agnostic_accumulator f16_accumulator missed_tail unbiased_variance
    epsilon_outside_root fixed_epsilon scale_of_next_channel"""


def advice_of(result):
    options = result.document["summary"].get("advice", [{}])[0].get("options", {})
    return " ".join(f"--{name}={value}" for name, value in options.items())


def named(family, faults):
    return [f"{family}_{fault}" for fault in faults.split()]


# The last two columns are the advice, as a pattern, and the faults that must fail under it. The
# textbook maxima drop NaN, so that one fault is what their advice is there to waive.
@pytest.mark.parametrize(("call", "options", "expected", "faults"), [
    (f"{ROWS} softmax(cols, src + r * cols, dst + r * cols)", "--softmax", "",
     named("softmax", """maximum_from_zero maximum_from_minus_1e30 maximum_misses_tail
           maximum_misses_first no_subtraction sum_misses_tail f16_sum agnostic_sum clamped_exp
           coarse_reciprocal masked_row_gives_zeros""")),
    (f"{ROWS} layer_norm(cols, src + r * cols, scale, shift, eps, dst + r * cols)",
     "--lnorm dir=FWD_I flags=CH eps=1e-6", "", named("norm", f"{NORM_FAULTS} one_pass_variance")),
    (f"{ROWS} rms_norm(cols, src + r * cols, scale, eps, dst + r * cols)",
     "--lnorm dir=FWD_I flags=CM eps=1e-6", "",
     named("norm", f"{NORM_FAULTS} centred_rms dropped_nan")),
    ("group_norm(rows, groups, cols, inner, src, scale, shift, eps, dst)",
     "--gnorm dir=FWD_I flags=CH eps=1e-6", "", named("norm", f"{NORM_FAULTS} one_pass_variance")),
    ("batch_norm(rows, cols, inner, src, scale, shift, eps, mean, var, dst)",
     "--bnorm flags=CH eps=1e-5", "",
     ["one_pass_variance", "wrong_mean", "agnostic_accumulator", "no_epsilon"]),
    (f"{ROWS} dst[r] = sum(cols, src + r * cols)", "--reduction alg=sum", "",
     named("reduction", "sum_misses_tail agnostic_sum f16_sum")),
    (f"{ROWS} dst[r] = average(cols, src + r * cols)", "--reduction alg=mean", "",
     ["reduction_mean_of_whole_strips"]),
    (f"{ROWS} dst[r] = maximum(cols, src + r * cols)", "--reduction alg=max",
     "--accept=specials:nan",
     named("reduction_maximum", "from_zero from_lowest misses_first misses_last")),
    (f"pool(0, {WINDOWS})", "--pool dir=FWD_I alg=max", "--accept=specials:nan",
     named("pool", "starts_at_zero starts_finite padding_takes_part")),
    (f"pool(1, {WINDOWS})", "--pool dir=FWD_I alg=avg_np", "", ["pool_counts_padding"]),
    (f"{EACH} quantize(src[i], dst_scale, dst_zero_point)",
     "--reorder ddt=s8 attr-scales=dst:common:0.5 attr-zero-points=dst:common:3",
     "--accept=ties:any",
     ["conversion_truncates", "conversion_wraps", "symmetric_saturation", "coarse_dst_scale",
      "ignored_dst_zero_point"]),
    (f"{EACH} dequantize(src[i], src_scale, src_zero_point)",
     "--reorder sdt=s8 attr-scales=src:common:0.043 attr-zero-points=src:common:3", "",
     ["ignored_src_scale", "ignored_src_zero_point"]),
    (f"{EACH} sigmoid(src[i])", "--eltwise alg=sigmoid", "", ["logistic_off_at_bend"]),
    (f"{EACH} gelu_erf(src[i])", "--eltwise alg=gelu_erf",
     r"--accept=ulp:8\+abs:\S+e-0[78]\+specials:any", ["gelu_off_at_bend"]),
    (f"{EACH} gelu_tanh(src[i])", "--eltwise alg=gelu_tanh",
     r"--accept=ulp:8\+abs:\S+e-0[78]\+specials:any", ["gelu_tanh_off_at_bend"]),
])
def test_a_textbook_kernel(call, options, expected, faults):
    command = f"{TEXTBOOK} --strict --call='{call}' {options}"
    first = run(command)
    advice = advice_of(first)
    assert re.fullmatch(expected, advice)
    assert first.status == (1 if advice else 0)
    if advice:
        assert f"it would pass with {advice}\n" in first.stderr
        passing(f"{command} {advice}")
    for fault in faults:
        result = run(f"{PLANTED} {options} {advice} sweep",
                     env={"BENCHRVV_FAULT": fault})
        assert result.document["summary"]["failed"] > 0, fault


def test_a_textbook_softmax_passes_at_the_length_of_a_vocabulary():
    passing(f"{TEXTBOOK} '--call=softmax(cols, src, dst)' --softmax 1x128256")


def advised(command, **settings):
    """The advice for a run that fails, after seeing that it works."""
    result = run(command, **settings)
    advice = advice_of(result)
    assert result.status == 1 and advice, result.stderr
    passing(f"{advice} {command}", **settings)
    return advice


def test_a_range_comes_with_its_numbers():
    advice = advised(f"--source={SOURCE}/examples/silu.c '--call=silu_f32(n, src, dst)' "
                     "--eltwise alg=silu 5000")
    assert re.fullmatch(r"--accept=ulp:\d\d --range=-8\d:8\d", advice)


def test_a_variance_that_cancels_is_told_a_range():
    assert "--range=" in advised(
        f"--source={KERNELS}/norms.c '--call=one_pass_norm(cols, src, eps, dst)' "
        "--lnorm dir=FWD_I eps=1e-5 1x768 1x4096")


def test_a_variance_that_drops_nan_is_told_no_bound():
    assert advised(f"{PLANTED} --lnorm dir=FWD_I flags=M eps=1e-6 7x768",
                   env={"BENCHRVV_FAULT": "norm_dropped_nan"}) == "--accept=specials:nan"


def test_a_small_error_in_a_masked_row_needs_no_waiver():
    assert re.fullmatch(r"--accept=ulp:\d+", advised(
        f"{PLANTED} --softmax 19x100", env={"BENCHRVV_FAULT": "softmax_coarse_reciprocal"}))


def test_the_advice_keeps_the_cases_that_passed():
    """An absolute bound alone would fail our exp, which passes now."""
    advice = advised(f"--source={KERNELS}/textbook.c --backend=rvv '--call={EACH} "
                     "alpha == 0 ? expf(src[i]) : src[i] * alpha + 1e-7f' "
                     "--eltwise alg=exp 5000 alg=linear alpha=1 5000")
    assert re.fullmatch(r"--accept=ulp:4\+abs:1.\de-07", advice)


@pytest.mark.parametrize(("fault", "case"), [
    ("all_kinds", "--eltwise alg=abs 5000"),
    ("wrapping_s8_add", "--binary sdt=s8:s8 ddt=s8 5000:5000"),
    ("agnostic_accumulator", "--bnorm mb1ic3iw37"),
    ("pool_starts_at_zero", "--pool dir=FWD_I mb1ic8ih14kh3sh2ph1"),
])
def test_a_kernel_that_is_wrong_on_ordinary_inputs_gets_none(fault, case):
    result = run(f"{PLANTED.removesuffix('--fail-fast')} {case}", env={"BENCHRVV_FAULT": fault})
    assert advice_of(result) == ""
    assert "no sensible --accept or --range passes it" in result.stderr
