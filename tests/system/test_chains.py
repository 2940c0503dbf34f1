"""Right kernels pass, whatever the algorithm, its parameters and the post-ops after it."""

import random

import pytest
from choices import TYPES
from tool import run

FUNCTIONS = (
    "relu square abs sqrt linear clip clip_v2 hardsigmoid hardswish exp log tanh logistic elu "
    "swish gelu_tanh gelu_erf soft_relu mish pow round"
).split()
ARITHMETIC = "add sub mul div min max ge gt le lt eq ne select".split()
POST_OPS = [*FUNCTIONS, *ARITHMETIC, "sum"]
MOSTLY_F32 = ["f32"] * 4 + TYPES
NUMBERS = [0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, 0.3, -1.7, 0.001, 1000, 1e-20, -1e20]


def parameters(draw, function):
    """No numbers, which means the usual ones, or an alpha and a beta."""
    if draw.random() < 0.4:
        return []
    pair = draw.choices(NUMBERS, k=2)
    return sorted(pair) if function.startswith("clip") else pair


def post_op(draw, name):
    if name == "sum":
        return f"sum:{draw.choice(NUMBERS)}:{draw.choice([0, 0, 3])}"
    if name == "select":
        return f"select:{draw.choice(MOSTLY_F32)}"
    if name in ARITHMETIC:
        return f"{name}:{draw.choice(TYPES)}:{draw.choice(['common', 'per_oc', 'per_tensor'])}"
    return ":".join(map(str, [name, *parameters(draw, name)]))


def quantization(draw, types):
    """Scales and zero points for some of the tensors, whose types are given by name."""
    scales = [f"{name}:common:{abs(draw.choice(NUMBERS)) or 0.07}" for name in types
              if draw.random() < 0.7]
    points = [f"{name}:common:{draw.choice([-16384, -128, -3, 1, 128, 255])}" for name in types
              if types[name][0] in "su" and draw.random() < 0.7]
    return [f"--attr-scales={'+'.join(scales)}", f"--attr-zero-points={'+'.join(points)}"]


def case(draw, algorithm, post_ops, shape):
    """One line of a batch file, with random types and parameters."""
    words = [f"--alg={algorithm}"]
    words.append("--attr-post-ops=" + "+".join(post_op(draw, name) for name in post_ops))
    if algorithm in FUNCTIONS:
        source = output = draw.choice(TYPES)
        if draw.random() < 0.4:
            output = draw.choice([source, *MOSTLY_F32])
            words += quantization(draw, {"src": source, "dst": output})
        words.append(f"--sdt={source} --ddt={output}")
        for name, value in zip(["alpha", "beta"], parameters(draw, algorithm)):
            words.append(f"--{name}={value}")
        if draw.random() < 0.2:
            words.append(f"--attr-dropout={draw.choice([0.1, 0.5, 0.9])}:{draw.randrange(99)}")
        return f"--eltwise --reset {' '.join(words)} {shape}"
    types = draw.choices(MOSTLY_F32, k=3)
    words.append("--sdt={}:{} --ddt={}".format(*types))
    if draw.random() < 0.3:
        words += quantization(draw, dict(zip(["src", "src1", "dst"], types)))
    elif algorithm != "select" and draw.random() < 0.5:
        left, right = map(abs, draw.choices(NUMBERS, k=2))
        words.append(f"--attr-scales=src:common:{left}+src1:common:{right}")
    return f"--binary --reset {' '.join(words)} {shape}:{shape}"


def pairs(draw, shape):
    for algorithm in FUNCTIONS + ARITHMETIC:
        for name in POST_OPS:
            yield case(draw, algorithm, [name], shape)


def chains(draw, count, shape):
    for _ in range(count):
        post_ops = draw.choices(POST_OPS, k=draw.randint(2, 6))
        yield case(draw, draw.choice(FUNCTIONS + ARITHMETIC), post_ops, shape)


def assert_all_pass(lines, backend, tmp_path):
    batch = tmp_path / "chains"
    batch.write_text("\n".join(lines))
    result = run(f"--backend={backend} --batch={batch}")
    assert result.status == 0, result.stderr[-4000:]
    assert [record["status"] for record in result.cases] == ["passed"] * len(lines)


def test_every_algorithm_before_every_post_op(tmp_path):
    assert_all_pass(list(pairs(random.Random(1), "8x512")), "scalar-host", tmp_path)


@pytest.mark.parametrize("step", ["hardswish", "hardswish:-0.5:0.3", "pow:1:-1", "gelu_erf", "log"])
def test_every_algorithm_before_a_turning_point_or_a_pole(step, tmp_path):
    """In f32 and at length, because a wrong bound shows in few elements, and in their last bit."""
    lines = [f"--eltwise --alg={name} --attr-post-ops={step} 65536" for name in FUNCTIONS]
    lines += [
        f"--binary --alg={name} --attr-scales=src:common:0.3 --attr-post-ops={step} 65536:65536"
        for name in ["add", "sub", "mul", "div", "min", "max"]
    ]
    assert_all_pass(lines, "scalar-host", tmp_path)


@pytest.mark.parametrize(("backend", "count"), [("scalar-host", 1000), ("rvv", 150)])
def test_longer_chains(backend, count, tmp_path):
    assert_all_pass(list(chains(random.Random(2), count, "8x256")), backend, tmp_path)
