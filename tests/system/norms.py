"""What the tests of lnorm and gnorm share."""

from choices import TYPES
from tool import BUILD, SOURCE, passing, run

PLANTED = BUILD / "tests" / "planted" / "planted"
# Those that show in f32 with the flags CH, where a length is odd.
FAULTS = """agnostic_accumulator one_pass_variance f16_accumulator missed_tail unbiased_variance
    epsilon_outside_root fixed_epsilon scale_of_next_channel""".split()

TAGS = ["abx", "abx", "axb", "bax", "aBx8b", "aBx3b", "ABx4a4b"]
ATTRIBUTES = ["", "", "", "--attr-scales=src:common:0.3+dst:common:0.7", "--attr-post-ops=swish",
              "--attr-post-ops=add:f16:per_oc+mul:f32:per_tensor", "--attr-post-ops=relu:0.1"]


def random_options(draw, letters):
    direction = draw.choice(["FWD_D", "FWD_I", "BWD_D", "BWD_DW"])
    types, tags = draw.choices(["f32", *TYPES], k=2), draw.choices(TAGS, k=2)
    if draw.random() < 0.6:
        layout = f"--dt={types[0]} --tag={tags[0]} --inplace={draw.choice(['true', 'false'])}"
    else:
        layout = f"--dt={':'.join(types)} --tag={':'.join(tags)}"
    return (f"--reset --dir={direction} {layout} --ctx-exe={draw.choice([1, 1, 3])} "
            f"--flags={''.join(letter for letter in letters if draw.random() < 0.5)} "
            f"--eps={draw.choice([0.0625, 1e-5])} "
            + (draw.choice(ATTRIBUTES) if direction.startswith("FWD") else ""))


def called(call, arguments, cache):
    """For each case that a statement on kernels/norms.c runs: its status, or why it is skipped."""
    source = SOURCE / "tests" / "system" / "kernels" / "norms.c"
    result = run(f"--source={source} --call='{call}' {arguments}",
                 env={"XDG_CACHE_HOME": str(cache)})
    return [case["reason"].removeprefix("Case not supported: ") if case["status"] == "skipped"
            else case["status"] for case in result.cases]


def passes_all(command, lines, folder):
    batch = folder / "random"
    batch.write_text("\n".join(lines))
    result = passing(f"--tolerance=tight {command} --batch={batch}")
    assert [case["status"] for case in result.cases] == ["passed"] * len(lines)
