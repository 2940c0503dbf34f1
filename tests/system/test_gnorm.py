"""gnorm on values that are easy to work out, on random problems, and against planted faults."""

import random

import numpy
import pytest
from choices import BACKENDS, TARGETS
from norms import FAULTS, PLANTED, called, passes_all, random_options
from tool import passing, refusal, run

# Four channels of two pixels. The two groups have the means 2 and 10, and the variances 1 and 16.
SOURCE = "--src=1,3,1,3,6,6,14,14"
LAYOUTS = pytest.mark.parametrize("tag", ["abx", "axb", "aBx8b"])


def check(backend, options, expected):
    outputs = passing(f"--backend={backend} --gnorm {options}").case["outputs"]
    assert outputs == {name: pytest.approx(values, abs=1e-5) for name, values in expected.items()}


@BACKENDS
@LAYOUTS
def test_forward(backend, tag):
    check(backend, f"--tag={tag} --flags=CH {SOURCE} --scale=1,2,3,4 --shift=0,10 mb1g2ic4iw2eps0",
          {"dst": [-1, 1, 8, 12, -3, -3, 14, 14], "mean": [2, 10], "var": [1, 16]})


@BACKENDS
def test_instance_norm_and_an_eps_that_replaces_the_descriptors(backend):
    check(backend, f"{SOURCE} --eps=3 g2ic2iw2eps7",
          {"dst": [-0.5, 0.5, -0.5, 0.5, 0, 0, 0, 0], "mean": [2, 2, 6, 14], "var": [1, 1, 0, 0]})


@BACKENDS
@LAYOUTS
def test_backward(backend, tag):
    check(backend, f"--dir=BWD_DW --tag={tag} --flags=CH {SOURCE} --scale=2,1,1,4 "
          "--diff-dst=4,0,0,0,0,0,0,2 mb1g2ic4iw2eps0",
          {"diff_src": [4, 0, -4, 0, 0, 0, -1, 1], "diff_scale": [-4, 0, 0, 2],
           "diff_shift": [4, 0, 0, 2]})


@pytest.mark.parametrize("tag", ["abx", "axb"])
def test_channels_far_apart_in_one_group_do_not_spoil_the_variance(tmp_path, tag):
    values = numpy.random.default_rng(1).normal(0, 1e-3, (1, 64, 1000)).astype(numpy.float32)
    values[:, 0, :40] = 3e4
    values[:, 32:] += 1e3
    values[:, 33] = 1e4
    numpy.save(tmp_path / "src.npy", values)
    passing(f"--tolerance=tight --vlen=128,1024 --gnorm --tag={tag} --src=@{tmp_path}/src.npy "
            "mb1g2ic64iw1000")


@pytest.mark.parametrize(("arguments", "cause"), [
    ("ic8", "needs a positive g"),
    ("g3ic8", "must divide the channels"),
    ("--flags=M g2ic8", "the flags are G, C and H"),
])
def test_refusals(arguments, cause):
    assert cause in refusal(f"--gnorm {arguments}")


@pytest.mark.parametrize(("sizes", "expected"), [
    ("rows, groups, cols, inner, inner, 1", ["passed", "the call does not name pixels"]),
    ("rows / pixels, groups, cols, pixels, 1, cols", ["the call does not name inner", "passed"]),
])
def test_a_call_runs_only_the_layout_that_it_names(tmp_path, sizes, expected):
    found = called(f"group_norm({sizes}, src, eps, dst)",
                   "--gnorm dir=FWD_I tag=abx,axb,bax g2ic6ih3", tmp_path)
    assert found == [*expected, "a call cannot express this layout: only abx and axb"]


def random_case(draw):
    groups = draw.choice([1, 2, 3, 8, 17])
    return (f"{random_options(draw, 'GCH')} mb{draw.choice([1, 2, 5])}g{groups}"
            f"ic{groups * draw.choice([1, 2, 3, 8, 10])}"
            + draw.choice(["", "iw1", "iw3", "ih3", "ih7", "iw70"]))


@TARGETS
def test_random_problems_pass(target, tmp_path):
    draw = random.Random(target)
    passes_all(f"{target} --gnorm", [random_case(draw) for _ in range(70)], tmp_path)


@pytest.mark.parametrize("fault", [*FAULTS, None])
def test_default_settings_catch(fault):
    result = run(f"--backend={PLANTED} --gnorm --dir=FWD_I --flags=CH mb1g4ic12ih7eps1e-6",
                 env={"BENCHRVV_FAULT": f"norm_{fault}" if fault else "mended_norm"})
    assert result.case.get("failure") == ("wrong_value" if fault else None)
    assert result.case["status"] == ("failed" if fault else "passed")
