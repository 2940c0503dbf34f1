"""What the tests of softmax and of reduction have in common."""

import random

from tool import BUILD, passing, run

TAGS = ["abx", "axb", "bax", "aBx8b", "aBx3b", "ABx4a4b"]


def random_shape(draw):
    return [draw.choice([1, 2, 3, 5, 8, 17, 40]) for _ in range(draw.randint(2, 3))]


def spelled(shape):
    return "x".join(map(str, shape))


def assert_random_cases_pass(target, driver, random_case, folder, count):
    draw = random.Random(target)
    batch = folder / "random"
    batch.write_text("".join(
        f"--reset --ctx-exe={draw.choice([1, 1, 3])} --stag={draw.choice(TAGS)} "
        f"--dtag={draw.choice(TAGS + ['any'] * 6)} {random_case(draw)}\n" for _ in range(count)))
    result = passing(f"{target} --tolerance=tight --{driver} --batch={batch}")
    assert [case["status"] for case in result.cases] == ["passed"] * count


def outcomes(fault, command):
    """The statuses and the kinds of failure that a planted kernel gets."""
    result = run(f"--backend={BUILD / 'tests/planted/planted'} --jobs=1 {command}",
                 env={"BENCHRVV_FAULT": fault})
    return {case.get("failure", case["status"]) for case in result.cases}
