"""--shrink keeps a case one that its --call stands for."""

import shlex
from pathlib import Path

import pytest
from tool import run

KERNELS = Path(__file__).parent / "kernels/tails.c"
QUANTIZED = "--reorder sdt=s8 attr-scales=src:common:0.5 attr-zero-points=src:common:3 5x9"
MAXIMA = "--reduction alg=max sdt=s8 ddt=s8 6x37:6x1"


@pytest.mark.parametrize("call, case, kept, gone", [
    ("rms_norm(rows, cols, src, scale, eps, dst)", "--lnorm dir=FWD_I flags=CM eps=1e-5 5x37",
     ["--flags=CM", " 1x1"], []),
    ("normalize(rows, cols, src, mean, var, eps, dst)", "--lnorm flags=G 5x37",
     ["--flags=G", " 1x1"], []),
    ("dequantize(n, src, src_scale, src_zero_point, dst)", QUANTIZED,
     ["--sdt=s8", " 1"], ["scales", "zero-points"]),
    ("(void)src_scale; dequantize(n, src, 0.5f, src_zero_point, dst)", QUANTIZED,
     ["src:common:0.5", " 1"], ["zero-points"]),
    ("row_maxima(rows, 37, src, dst)", MAXIMA, [" 37:1"], []),
    ("row_maxima(6, 37, src, dst)", MAXIMA, [" 6x37:6x1"], []),
    ("(void)rows; row_maxima(6, cols, src, dst)", MAXIMA, [" 6:6"], []),
    ("prelu(rows, cols, inner, src, weights, dst)", "--prelu src=-1 weights=2,3 3x8x5:1x8x1",
     [" 2x2:2x1"], []),
    ("(void)kh; (void)sh; halve(planes, ih, iw, src, dst)",
     "--pool dir=FWD_I dt=s8 mb2ic3ih8kh2sh2", ["mb1ic1", "ih2"], []),
])
def test_the_mended_kernel_passes_the_shrunk_case(tmp_path, call, case, kept, gone):
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    source = shlex.join([f"--source={KERNELS}", f"--call={call}"])
    failed = run(f"{source} --define=FAULT=1 --shrink {case}", env=env).case
    driver = case.split()[0]
    shrunk = driver + failed["shrunk"].partition(f" {driver}")[2]
    assert all(text in shrunk for text in kept) and not any(text in shrunk for text in gone), shrunk
    faulty, mended = run(f"{source} --define=FAULT=1,0 {shrunk}", env=env).cases
    assert (faulty["failure"], mended["status"]) == (failed["failure"], "passed")


def test_a_call_keeps_the_precision_that_it_promised(tmp_path):
    (tmp_path / "wrong.c").write_text("void wrong(float* y) { *y = -1; }")
    command = "--source=wrong.c --call='wrong(dst)' --eltwise alg=exp inplace=true precision=fast"
    settings = {"cwd": tmp_path, "env": {"XDG_CACHE_HOME": str(tmp_path)}}
    shrunk = run(f"--shrink {command} 1", **settings).case["shrunk"]
    assert "--precision=fast" in shrunk and "--inplace=true" in shrunk


def test_one_call_does_not_limit_the_shrinking_of_another(tmp_path):
    calls = "--call='row_maxima(6, 37, src, dst)' --call='row_maxima(rows, cols, src, dst)'"
    command = f"--source={shlex.quote(str(KERNELS))} {calls} --define=FAULT=1 --shrink {MAXIMA}"
    cases = run(command, env={"XDG_CACHE_HOME": str(tmp_path)}).cases
    assert [case["shrunk"].split()[-1] for case in cases] == ["6x37:6x1", "1:1"]
