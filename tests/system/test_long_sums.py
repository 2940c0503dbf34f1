"""A sum in f32 lanes is right at any length, and one term that is lost or doubled still shows."""

import pytest
from tool import SOURCE, passing, run
from twins import by_fault, outcomes

SUMS = f"--source={SOURCE}/tests/system/kernels/sums.c --define=FAULT=0 --vlen=128"


@pytest.mark.parametrize(("call", "cases"), [
    ("*dst = sum(cols, src)", "--reduction 4099:1 300007:1"),
    ("*dst = sum(cols, src) / cols", "--reduction alg=mean 4099:1 70001:1"),
    ("*dst = sqrtf(SUM(cols, src[i] * src[i]))", "--reduction alg=norm_lp_sum p=2 70001:1"),
    ("softmax(cols, src, dst)", "--softmax 1x32000"),
    ("softmax_gradient(cols, dst, diff_dst, diff_src)", "--softmax dir=BWD_D 1x32000"),
    ("norm(cols, src, rms, eps, dst)", "--lnorm dir=FWD_I eps=1e-5 flags=,M 1x4099 1x32000"),
    ("norm_gradient(cols, src, diff_dst, *mean, *var, eps, diff_src)",
     "--lnorm dir=BWD_D eps=1e-5 1x32000"),
    ("prelu_gradient(rows * cols * inner, src, *weights, diff_dst, diff_src, diff_weights)",
     "--prelu dir=BWD_DW 1x1x32000:1x1x1"),
    ("*dst = sum(iw, src) / iw", "--pool dir=FWD_I alg=avg_np mb1ic1iw32000kw32000"),
])
def test_only_a_lost_or_a_doubled_term_fails(call, cases):
    right, losing, doubling = by_fault("sums.c", call, f"--vlen=128 {cases}", (0, 1, 2))
    assert outcomes(right) == {"passed"}
    assert outcomes(losing) == outcomes(doubling) == {"wrong_value"}


def test_a_sum_in_lanes_passes_on_any_seed_but_is_not_tight():
    command = f"{SUMS} '--call=*dst = sum(cols, src)' --reduction"
    for seed in range(6):
        passing(f"--seed={seed} {command} 4099:1")
    assert run(f"--tolerance=tight {command} 70001:1").case["failure"] == "wrong_value"


def test_equal_terms_pass_where_hundreds_of_lanes_are_added_one_by_one(tmp_path):
    source = tmp_path / "sums.c"
    text = (SOURCE / "tests/system/kernels/sums.c").read_text()
    source.write_text(text.replace("vfloat32m1_t sums", "vfloat32m8_t sums")
                      .replace("e32m1", "e32m8").replace("_v_f_f32m1", "_v_f_f32m8")
                      .replace("_v_f32m1", "_v_f32m8"))
    passing(f"--source={source} --define=FAULT=0 --vlen=1024 "
            "'--call=for (size_t r = 0; r < rows; ++r) norm(cols, src + r * cols, 0, eps, "
            "dst + r * cols)' --lnorm dir=FWD_I eps=1e-5 70x255 70x256 src=0.7853982 2x256")
