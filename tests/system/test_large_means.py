"""Norms of values that lie far from zero, compared with their spread."""

import pytest
from choices import BACKENDS
from norms import called
from tool import passing


def results(backend, case):
    return passing(f"--backend={backend} {case}").case["outputs"]["dst"]


@BACKENDS
@pytest.mark.parametrize("value", ["40000", "1e7", "-40000.1", "0.3"])
def test_a_constant_becomes_zero(backend, value):
    options = f"eps=1e-5 src={value}"
    cases = passing(
        f"--backend={backend} --vlen=128,1024 --gnorm {options} dir=FWD_D,FWD_I tag=abx,axb "
        f"mb1g1ic4iw64 mb2g3ic9iw7 mb1g1ic3iw1001 --lnorm {options} 1x7 5x100 1x3001 "
        f"--bnorm {options} tag=abx,axb mb3ic2iw7 mb3ic2iw999").cases
    assert {result for case in cases for result in case["outputs"]["dst"]} == {0}


@BACKENDS
@pytest.mark.parametrize(("driver", "shape"), [
    ("gnorm", "mb1g1ic1iw4"), ("lnorm", "4"), ("bnorm", "mb1ic1iw4"),
])
def test_small_steps_on_a_large_mean(backend, driver, shape):
    found = results(backend, f"--{driver} eps=1e-5 src=80000,80001,80002,80003 {shape}")
    assert found == pytest.approx([-1.3416354, -0.4472118, 0.4472118, 1.3416354], abs=2e-7)


@pytest.mark.parametrize(("folds", "status"), [(0, "passed"), (1, "failed")])
def test_dst_is_held_to_the_statistics_that_the_kernel_reports(folds, status, tmp_path):
    call = f"norm_with_statistics({folds}, cols, src, eps, mean, var, dst)"
    cases = "--lnorm eps=1e-5 1x9 1x4096 src=40000 1x256 src=80000,80001,80002,80003 1x4"
    assert called(call, cases, tmp_path) == [status] * 4
