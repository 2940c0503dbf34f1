"""reorder on values that are easy to work out, on random problems, and with planted faults."""

import random

import pytest
from choices import BACKENDS, TYPES
from tool import BUILD, passing, refusal, run

LITERALS = [
    ("ddt=s8 src=0.5,1.5,-2.5,127.5,-300,inf 6", [0, 2, -2, 127, -128, 127]),
    ("ddt=f16 src=2049,2051,65520,nan 4", [2048, 2052, "inf", "nan"]),
    ("sdt=f16 ddt=bf16 src=257,259,-inf 3", [256, 260, "-inf"]),
    ("sdt=s32 ddt=s32 src=16777217,-2147483647 2", [16777217, -2147483647]),
    ("sdt=s8 ddt=u8 src=-1,127 2", [0, 127]),
    ("sdt=s8 ddt=u8 attr-zero-points=dst:common:128 src=-128,-1,127 3", [0, 127, 255]),
    ("sdt=u8 ddt=s8 attr-zero-points=src:common:-999 src=0,255 2", [127, 127]),
    ("ddt=u8 attr-scales=dst:common:0.5 attr-zero-points=dst:common:1 src=-9,0.25,0.75 3",
     [0, 2, 2]),
    ("sdt=u8 dtag=ba attr-scales=src:per_dim_1 attr-zero-points=src:per_dim_0:u8 src=5,6,7 "
     "src-scales=1,2,4 src-zero-points=1,200 2x3", [4, 10, 24, -195, -388, -772]),
    ("ddt=s8 attr-scales=dst:per_dim_0:bf16 attr-zero-points=dst:per_dim_1 src=6 dst-scales=2,4 "
     "dst-zero-points=0,-1,126 2x3", [3, 2, 127, 2, 0, 127]),
    ("sdt=s8 ddt=f16 attr-scales=src:per_tensor:f16:1x2 src=1,2,3,4 src-scales=1,10,100,0.5 2x4",
     [1, 2, 30, 40, 100, 200, 1.5, 2]),
    ("attr-scales=src:common:3+dst:common:2 attr-post-ops=sum:0.5 src=1,2 dst=10 2", [4, 5.5]),
    # The scale is rounded to its type.
    ("attr-scales=src:common:257:bf16 src=1 1", [256]),
]


@BACKENDS
def test_literal_results(backend):
    command = "".join(f" --reset --reorder {options}" for options, _ in LITERALS)
    cases = passing(f"--backend={backend}{command}").cases
    assert [case["outputs"]["dst"] for case in cases] == [dst for _, dst in LITERALS]


@pytest.mark.parametrize(("options", "cause"), [
    ("attr-post-ops=relu 4", "only post-op of a reorder is sum"),
    ("attr-scales=src:per_dim_0:2 4", "take no value"),
    ("attr-scales=src:per_dim_0:s8 4", "a scale cannot have the type s8"),
    ("attr-scales=src:per_tensor:f32:1x3 4x4", "a group of 3 does not divide the size 4"),
    ("attr-scales=src:per_tensor:f32:1x2 4", "two dimensions or more"),
    ("attr-scales=src:per_tensor:f32:0x2 4x4", "at least 1"),
    ("attr-scales=dst:per_dim_3 3x4", "names dimension 3, but the last of this shape is 1"),
    ("sdt=s8 attr-zero-points=src:64 3x4", "names dimension 6"),
    ("sdt=s8 attr-zero-points=src:common:200:s8 4", "s8 cannot hold the zero point 200"),
    ("ddt=s8 oflag=zp_comp:1 4x4", "lacks benchdnn's compensation"),
])
def test_refusals_name_their_cause(options, cause):
    assert cause in refusal(f"--reorder {options}")


def test_skipped_cases_say_why():
    reasons = {
        "--reorder sdt=u4 attr-zero-points=src:common:1 4": "no u4 kernels",
        "--reorder attr-scales=src:common:2:e8m0 4": "no e8m0 kernels",
        "--reorder attr-zero-points=src:per_dim_0 4": "only a tensor of integers",
        "--reorder ddt=s8 attr-zero-points=dst:common:1 attr-post-ops=sum 4": "with a sum post-op",
        "--reorder ddt=s32 inplace=true 4": "one data type",
        "--eltwise dt=s4 attr-zero-points=src:common:1 4": "no s4 kernels",
        "--binary sdt=f32:f4_e2m1 4:4": "no f4_e2m1 kernels",
        "--binary attr-post-ops=add:u4 4:4": "no u4 kernels",
        "--prelu sdt=f32:e8m0 4:4": "no e8m0 kernels",
        "--bnorm dt=f4_e3m0 mb2ic3": "no f4_e3m0 kernels",
    }
    cases = run(" --reset ".join(reasons)).cases
    assert len(cases) == len(reasons)
    for case, reason in zip(cases, reasons.values()):
        assert reason in case["reason"]


def random_case(draw):
    shape = [draw.choice([1, 2, 3, 4, 8, 12, 17, 24, 40]) for _ in range(draw.randint(2, 3))]
    tags = ["abx", "abx", "axb", "axb", "bax", "aBx8b", "aBx3b", "aBx16b", "ABx4a4b", "BAx8a4b2a"]
    types = draw.choices(TYPES, k=2) if draw.random() < 0.6 else [draw.choice(TYPES)] * 2

    def entries(tensors, value, kinds):
        def entry():
            groups = "x".join(str(draw.choice([n for n in (1, 2, 3, 8) if size % n == 0]))
                              for size in shape[-2:])
            mask = draw.randrange(1, 2 ** len(shape))
            return draw.choice([f"common:{value}", f"{mask}:{draw.choice(kinds)}",
                                f"per_tensor:{draw.choice(kinds)}:{groups}"])
        return "+".join(f"{name}:{entry()}" for name in tensors if draw.random() < 0.25)

    sums = draw.random() < 0.15
    whole = [name for name, kind in zip(["src", "dst"], types)
             if "f" not in kind and not (sums and name == "dst")]
    return (f"--reset --sdt={types[0]} --ddt={types[1]} --stag={draw.choice(tags)} "
            f"--dtag={draw.choice(tags)} --ctx-exe={draw.choice([1, 1, 1, 3])} "
            f"--attr-scales={entries(['src', 'dst'], draw.choice([0.25, 0.37]), TYPES[:3])} "
            f"--attr-zero-points={entries(whole, draw.randint(-130, 130), TYPES[3:])} "
            f"--attr-post-ops={'sum:0.3' if sums else ''} {'x'.join(map(str, shape))}\n")


@pytest.mark.parametrize("target", ["--vlen=128", "--vlen=1024", "--backend=scalar"])
def test_random_problems_pass(target, tmp_path):
    draw = random.Random(target)
    batch = tmp_path / "random"
    batch.write_text("".join(random_case(draw) for _ in range(200)))
    result = passing(f"{target} --reorder --batch={batch}")
    assert [case["status"] for case in result.cases] == ["passed"] * 200


def test_parameters_change_between_calls():
    result = passing(f"--backend={BUILD}/tests/adjusted/adjusted --reorder sdt=s8,f16 ddt=u8 "
                     "attr-scales=,src:common:0.3,src:per_dim_0+dst:common:0.25 "
                     "attr-zero-points=,dst:common:7 3x70")
    assert {case["status"] for case in result.cases} == {"passed"}


def test_a_sweep_takes_every_value_of_a_small_type():
    accuracy = passing("--mode=A --reorder sdt=f16 ddt=bf16").case["accuracy"]
    assert (accuracy["points"], accuracy["exhaustive"]) == (65536, True)
    assert accuracy["worst"]["ulp"] == 0.5


def test_a_call_takes_channels_and_a_transposition(tmp_path):
    source = tmp_path / "empty.c"
    source.write_text("typedef int nothing;\n")
    each = "for (size_t i = 0; i < n; ++i)"
    scaled = passing(
        f"--source={source} --call='{each} dst[i] = src[i] * src_scales[i / inner % cols]' "
        "--reorder sdt=s8 stag=abx,axb dtag=any attr-scales=src:per_dim_1,src:per_dim_01 2x3x5")
    assert [case["status"] for case in scaled.cases] == ["passed", "skipped"] * 2
    passing(f"--strict --source={source} --reorder dtag=ba 3x5 "
            f"--call='(void)transposed; {each} dst[i % cols * rows + i / cols] = src[i]'")


PER_CHANNEL = "sdt=s8 ddt=u8 attr-scales=src:per_dim_1+dst:per_dim_1 " \
              "attr-zero-points=src:per_dim_1+dst:per_dim_1 2x16x3x4"
FAULTS = {
    "wrong_channel_of_src_scales": PER_CHANNEL,
    "wrong_channel_of_dst_scales": PER_CHANNEL,
    "wrong_channel_of_src_zero_points": PER_CHANNEL,
    "wrong_channel_of_dst_zero_points": PER_CHANNEL,
    "conversion_ties_away": "ddt=s8 attr-scales=,dst:common:0.125 33",
    "conversion_wraps": "ddt=s8 attr-scales=,dst:common:0.05 33",
    "per_channel_ties_away": "ddt=s8 attr-scales=dst:per_dim_0,dst:per_tensor:f32:1x8 3x16",
    "per_channel_wraps": "ddt=s8 attr-scales=dst:per_dim_1 3x16",
    "symmetric_saturation": "ddt=s8 33",
    "copy_through_f32": "sdt=s32 ddt=s32 33",
    "subnormal_ties_away": "ddt=bf16 4096",
}


def planted(fault, options):
    return run(f"--backend={BUILD}/tests/planted/planted --reorder {options}",
               env={"BENCHRVV_FAULT": fault}).cases


@pytest.mark.parametrize("fault", FAULTS)
def test_each_case_catches_its_fault(fault):
    assert {case["failure"] for case in planted(fault, FAULTS[fault])} == {"wrong_value"}
    if fault.endswith("ties_away"):
        assert {case["status"] for case in planted("mended_" + fault, FAULTS[fault])} == {"passed"}
