"""The right value for each kind of fault that has shipped in other libraries' kernels."""

import math
import struct

import numpy
import pytest

from tool import passing, run


def outputs(command):
    return passing(command).case["outputs"]


def from_bits(bits):
    return struct.unpack("<f", struct.pack("<I", bits))[0]


def binary(algorithm, data_type, values):
    return f"--binary alg={algorithm} sdt={data_type}:{data_type} ddt={data_type} {values} 1:1"


@pytest.mark.parametrize("command, right", [
    # Nothing wraps.
    (binary("add", "s8", "src=100 src1=100"), 127),
    (binary("add", "u8", "src=200 src1=100"), 255),
    (binary("sub", "s8", "src=-100 src1=100"), -128),
    (binary("add", "s32", "src=2000000000 src1=2000000000"), 2147483647),
    ("--eltwise alg=square dt=s8 src=12 1", 127),
    ("--eltwise alg=square dt=u8 src=16 1", 255),
    ("--eltwise alg=square dt=s8 dir=BWD_D src=8 diff-dst=8 1", 127),
    ("--eltwise alg=abs dt=s8 src=-128 1", 127),
    ("--eltwise alg=abs dt=s8 dir=BWD_D src=-1 diff-dst=-128 1", 127),
    # Neither intermediates nor parameters are integers.
    ("--eltwise alg=hardswish dt=s8 alpha=0.0625 beta=0.5 src=4 1", 3),
    ("--eltwise alg=hardsigmoid dt=s8 dir=BWD_D alpha=0.25 beta=0.5 src=0 diff-dst=8 1", 2),
    # The boundary is outside the slope.
    ("--eltwise alg=hardsigmoid dir=BWD_D alpha=1 beta=0 src=0 diff-dst=5 1", 0),
    # s32 keeps its low bits, and u8 is unsigned.
    (binary("select", "s32", "src=16777217 src1=0 cond=1"), 16777217),
    (binary("eq", "s32", "src=16777217 src1=16777216"), 0),
    (binary("max", "u8", "src=200 src1=100"), 200),
    # NaN and infinity.
    ("--eltwise alg=relu src=nan 1", "nan"),
    ("--eltwise alg=clip src=nan 1", "nan"),
    (binary("max", "f32", "src=nan src1=1"), "nan"),
    (binary("max", "f32", "src=1 src1=nan"), "nan"),
    ("--eltwise alg=exp src=-inf 1", 0),
    # Conversions round to nearest, and ties to even.
    (f"--matrix alg=rne_cvt_fp32_bfp16_ld src={from_bits(0x3F818000)} 1x1", from_bits(0x3F820000)),
    (f"--binary ddt=bf16 src={from_bits(0x3F818000)} src1=0 1:1", from_bits(0x3F820000)),
    (f"--binary ddt=f16 src={1 + 3 / 2048} src1=0 1:1", 1 + 4 / 2048),
])
def test_one_element(command, right):
    ((value,),) = outputs(command).values()
    # A float is printed with just the digits that identify it as an f32.
    assert (float(numpy.float32(value)) if isinstance(value, float) else value) == right


@pytest.mark.parametrize("algorithm, function", [
    ("tanh", math.tanh),
    ("logistic", lambda x: 1 / (1 + math.exp(-x))),
    ("gelu_erf", lambda x: x * (1 + math.erf(x / math.sqrt(2))) / 2),
])
def test_approximations_hold_where_they_bend(algorithm, function):
    points = [1 + step / 32 for step in range(161)]
    got = outputs(f"--eltwise alg={algorithm} src={','.join(map(str, points))} {len(points)}")
    assert got["dst"] == pytest.approx([function(x) for x in points], rel=5e-7)


@pytest.mark.parametrize("algorithm", ["rne_cvt_fp32_bfp16_ld", "rne_mask_fp32_bfp16_ld"])
def test_a_nan_with_a_low_payload_stays_nan_in_bf16(algorithm):
    # Inline values cannot spell the bits 7F800001. The default data of this case holds them, as the
    # planted fault nan_becomes_infinity shows.
    assert passing(f"--matrix alg={algorithm} 1031x3").case["check"]["mismatches"] == 0
    assert outputs(f"--matrix alg={algorithm} src=nan 1x1") == {"dst": ["nan"]}


def test_every_length_is_written_whole_at_every_vlen():
    # Among them lengths between VLMAX and twice that, after a caller that left garbage behind.
    lengths = " ".join(map(str, (1, 5, 17, 33, 49, 65, 97, 129, 193, 257, 385)))
    result = passing(f"--vlen=128,256,512,1024 --eltwise alg=abs src=-3 {lengths}")
    assert len(result.cases) == 44
    for case in result.cases:
        assert case["outputs"]["dst"] == [3] * case["elements"]


def test_rounding_does_not_depend_on_the_callers_vxrm():
    got = outputs("--eltwise alg=linear dt=s8 alpha=0.5 beta=0 src=1,3,5,-5,8 5")
    assert got["dst"] == [0, 2, 2, -2, 4]


def test_the_mean_of_17_ones():
    got = outputs("--bnorm src=1 mb1ic1iw17")
    assert (got["mean"], got["var"]) == ([1], [0])


def test_blocks_of_8_at_every_vlen():
    result = passing("--vlen=128,256,512,1024 --eltwise tag=aBx8b src=1,-2,3,-4,5,-6,7,-8,9 1x9x1")
    assert [case["outputs"]["dst"] for case in result.cases] == [[1, 0, 3, 0, 5, 0, 7, 0, 9]] * 4


def test_operands_in_different_layouts():
    assert outputs("--binary stag=ab:ba src=0 src1=1,2,3,4 2x2:2x2")["dst"] == [1, 2, 3, 4]


def test_one_element_is_broadcast():
    assert outputs("--binary src=1,2,3,4 src1=10 4:1")["dst"] == [11, 12, 13, 14]


def test_padding_stays_zero_in_place():
    # A pass includes the 13 zeros of the padding.
    got = outputs("--binary stag=aBx16b:any inplace=true src=1,2,3 src1=5 1x3x1:1x1x1")
    assert got["dst"] == [6, 7, 8]


def test_variance_beside_a_large_mean():
    got = outputs("--bnorm src=10000,10001 mb2ic1")
    assert (got["mean"], got["var"]) == ([10000.5], [0.25])
    assert got["dst"] == pytest.approx([-0.8944272, 0.8944272], rel=3e-7)


def test_the_secondary_outputs_of_backward_bnorm():
    got = outputs("--bnorm dir=BWD_DW flags=CH src=1,3 diff-dst=1,5 mean=2 var=3.9375 scale=1 ic1")
    assert got["diff_shift"] == [6]
    assert got["diff_scale"] == pytest.approx([2], rel=3e-7)
    assert got["diff_src"] == pytest.approx([-0.75, 0.75], rel=1e-6)


def test_five_elements_on_four_threads_are_each_written_once():
    got = outputs("--threads=4 --eltwise alg=linear alpha=2 beta=1 inplace=true src=1,2,3,4,5 5")
    assert got["dst"] == [3, 5, 7, 9, 11]


def test_a_row_stride_past_32_bits():
    for strides in ("4294967297x1::", "::4294967297x1"):
        got = outputs(f"--binary sdt=u8:u8 ddt=u8 strides={strides} src=7,9 src1=1 2x1:2x1")
        assert got["dst"] == [8, 10]


def test_nothing_run_is_no_success():
    skipped = run("--eltwise dt=f64 8")
    assert (skipped.status, skipped.case["status"]) == (1, "skipped")
    assert skipped.case["reason"]
    assert run("--eltwise --match=nothing 8").status == 1


@pytest.mark.parametrize("data_type", ["s8", "u8"])
def test_every_pair_of_8_bit_operands(data_type):
    """The data of this shape holds all 65,536 pairs, as tests/unit/oracle shows."""
    types = f"sdt={data_type}:{data_type} ddt={data_type}"
    result = passing(f"--binary alg=all {types} 256x256:256x256")
    assert [case["status"] for case in result.cases] == ["passed"] * 13
    for case in result.cases:
        assert case["check"]["compared"] == 65536
        # 0 / 0 alone has no right answer.
        assert case["check"].get("unspecified", 0) == (case["parameters"]["alg"] == "div")
