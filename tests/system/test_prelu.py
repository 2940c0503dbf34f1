"""prelu on values that are easy to work out, on random problems, and on benchdnn's files."""

import random

import pytest
from choices import BACKENDS, TYPES
from tool import passing, refusal

SOURCE = "--src=-1,2,-3,0,-5,6"


def outputs(backend, options):
    return passing(f"--backend={backend} --prelu {options}").case["outputs"]


@BACKENDS
@pytest.mark.parametrize(("options", "dst"), [
    (f"{SOURCE} --weights=0.5 2x3:1x1", [-0.5, 2, -1.5, 0, -2.5, 6]),
    (f"{SOURCE} --weights=2,-1 2x3:2", [-2, 2, -6, 0, 5, 6]),
    (f"{SOURCE} --weights=2,3,4 --stag=ba:any 2x3:1x3", [-2, 2, -12, 0, -15, 6]),
    ("--sdt=s8:f32 --src=-100,-5,-3,100 --weights=2,0.5,0.5,2 4:4", [-128, -2, -2, 100]),
    ("--sdt=f16 --src=nan,-inf,1,-1 --weights=1,2,nan,nan 4:4", ["nan", "-inf", 1, "nan"]),
])
def test_forward(backend, options, dst):
    assert outputs(backend, options) == {"dst": dst}


@pytest.mark.parametrize("comparison", ["<", "<="])
def test_zero_may_count_as_either_sign(comparison, tmp_path):
    (tmp_path / "empty.c").touch()
    call = f"(void)n; *dst = *src {comparison} 0 ? *src * *weights : *src"
    passing(f"--source={tmp_path}/empty.c --call='{call}' --prelu src=0 weights=nan 1:1")


@BACKENDS
@pytest.mark.parametrize(("options", "diff_src", "diff_weights"), [
    ("--weights=2 2x3:1x1", [2, 2, 6, 8, 10, 6], [-35]),
    ("--weights=2,-1 2x3:2x1", [2, 2, 6, -4, -5, 6], [-10, -25]),
    ("--weights=2,3,4 --sdt=bf16:s8 2x3:1x3", [2, 2, 12, 8, 15, 6], [-1, -25, -9]),
    ("--weights=2 2x3:2x3", [2, 2, 6, 8, 10, 6], [-1, 0, -9, 0, -25, 0]),
])
def test_backward(backend, options, diff_src, diff_weights):
    assert outputs(backend, f"--dir=BWD_DW {SOURCE} --diff-dst=1,2,3,4,5,6 {options}") == {
        "diff_src": diff_src, "diff_weights": diff_weights}


@BACKENDS
def test_sums_keep_nan_saturate_and_may_be_empty(backend):
    def sums(options):
        return outputs(backend, f"--dir=BWD_DW --weights=1 {options}")["diff_weights"]

    assert sums("--src=nan,-1,-1,-1 --diff-dst=1 2x2:2x1") == ["nan", -2]
    assert sums("--sdt=s8 --src=-100 --diff-dst=1,1,-1,-1 2x2:2x1") == [-128, 127]
    assert sums("0x2:1x2") == [0, 0]


def test_only_the_weights_broadcast():
    assert "larger than the output" in refusal("--prelu 1x3:2x3")


def random_case(draw):
    shape = [draw.choice([1, 2, 3, 5, 8, 17, 40]) for _ in range(draw.randint(2, 3))]
    weights = [draw.choice([1, size]) for size in shape]
    tags = ["abx", "axb", "bax", "aBx8b", "aBx3b", "ABx4a4b"]
    return (f"--reset --dir={draw.choice(['FWD_D', 'BWD_DW', 'BWD_DW'])} "
            f"--ctx-exe={draw.choice([1, 1, 3])} --sdt={':'.join(draw.choices(TYPES, k=2))} "
            f"--stag={draw.choice(tags)}:{draw.choice(tags + ['any'] * 3)} "
            f"{'x'.join(map(str, shape))}:{'x'.join(map(str, weights))}\n")


@pytest.mark.parametrize("target", ["--vlen=128", "--vlen=1024", "--backend=scalar"])
def test_random_problems_pass(target, tmp_path):
    draw = random.Random(target)
    batch = tmp_path / "random"
    batch.write_text("".join(random_case(draw) for _ in range(200)))
    result = passing(f"{target} --tolerance=tight --prelu --batch={batch}")
    assert [case["status"] for case in result.cases] == ["passed"] * 200
