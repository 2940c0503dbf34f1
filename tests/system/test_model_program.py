"""`benchrvv model`, and through it the measured model against real boards."""

import json
from statistics import median

import pytest
from tool import BUILD, SOURCE, passing, refusal, run

LOOPS = BUILD / "tests/modelled/marked_loops"

# Cycles for a byte of input on real boards, as the rvv-bench project measured them for loops of the
# same kind (camel-cdr/rvv-bench-results, commit 91f720d). The digit is the LMUL.
NAMES = ["copy2", "copy8", "fill2", "fill8", "widen1", "widen4"]
IN_L1 = {
    "spacemit-x60": [0.2122, 0.1926, 0.09543, 0.0744, 0.3786, 0.2706],
    "xuantie-c908": [0.3778, 0.2976, 0.1902, 0.127, 0.7595, 0.4463],
    "sifive-x280": [0.07732, 0.06603, 0.0408, 0.03515, 0.1325, 0.103],
    "spacemit-x100": [0.09918, 0.09684, 0.06332, 0.06239, 0.1915, 0.1612],
    "spacemit-a100": [0.04984, 0.03539, 0.0238, 0.01601, 0.1439, 0.09152],
}
COPY_IN_DRAM = {
    "spacemit-x60": 0.5857,
    "xuantie-c908": 0.5323,
    "sifive-x280": 2.897,
    "spacemit-x100": 0.3564,
    "spacemit-a100": 0.1706,
}


def models(options, loops):
    regions = passing(f"model {options} -- {LOOPS} {loops}").document["regions"]
    return [region["model"] for region in regions]


def cycles_per_byte(options, loops):
    cycles = [model["cycles"] for model in models(options, loops)]
    return [(long - short) / 4096 for short, long in zip(cycles[::2], cycles[1::2])]


@pytest.mark.parametrize("core", IN_L1)
def test_plain_loops_take_what_they_take_on_the_board(core):
    modelled = cycles_per_byte(f"--cpu={core}", " ".join(NAMES))
    errors = [abs(ours / real - 1) for ours, real in zip(modelled, IN_L1[core], strict=True)]
    assert median(errors) < 0.15 and max(errors) < 0.35, errors


@pytest.mark.parametrize("core", COPY_IN_DRAM)
def test_a_large_copy_takes_what_it_takes_on_the_board(core):
    size = 3 << 20
    model = passing(f"--mode=M --cpu={core} --backend=copy --eltwise dt=u8 {size}").case["model"]
    assert model["memory"]["level"] == "DRAM"
    assert model["memory"]["cycles"] / size == pytest.approx(COPY_IN_DRAM[core], rel=0.12)


def test_each_region_is_listed_for_each_core():
    result = passing(f"model --cpu=k1,K230 -- {LOOPS} fill8")
    assert result.stderr == "done\n" * 2
    regions = result.document["regions"]
    assert [(region["index"], region["vlen"], region["model"]["cpu"]) for region in regions] == [
        (0, 256, "spacemit-x60"), (0, 128, "xuantie-c908"),
        (1, 256, "spacemit-x60"), (1, 128, "xuantie-c908"),
    ]
    # 16 more strips of 256 bytes, at five instructions each.
    assert regions[2]["model"]["instructions"] - regions[0]["model"]["instructions"] == 80


def test_the_hottest_loop_has_its_cycles_and_its_bound():
    loop = models("-v", "copy8")[0]["hottest_loop"]
    vector = {code.split()[0]: cycles for code, cycles in zip(loop["code"], loop["cycles"])}
    assert (vector["vle8.v"], vector["vse8.v"]) == (16, 19)
    assert (loop["cycles_per_pass"], loop["bound"]) == (43, "vector loads and stores")


def test_a_short_vl_is_cheap_on_the_x280_alone():
    (x280,), (x60,) = (cycles_per_byte(f"--cpu={core}", "short") for core in ("sifive-x280", "k1"))
    assert (64 * x280, 64 * x60) == (4, 8)


def test_the_size_of_the_data_gives_the_level():
    assert "memory" not in models("", "fill8")[0]
    assert models("--read=200000 --written=200000", "copy8")[0]["memory"]["level"] == "L2"


def test_an_instruction_without_a_price_is_named():
    model = models("", "system")[0]
    assert "cycles" not in model and "(ecall)" in model["note"]


def test_what_is_no_marked_program_is_refused():
    assert "no marked region" in refusal(f"model -- {LOOPS}")
    assert "without its partner" in refusal(f"model -- {LOOPS} nested")
    assert "not the path of a riscv64 program" in refusal("model -- /bin/true")
    failed = run(f"model -- {LOOPS} fill8 no_such_loop")
    assert (failed.status, failed.stdout) == (1, "")
    assert "ended with status 3" in failed.stderr


def own_core(tmp_path, old, new):
    text = (SOURCE / "cores/spacemit-x60.jsonc").read_text().replace("spacemit-x60", "mine")
    assert old in text
    path = tmp_path / "Mine.jsonc"
    path.write_bytes(text.replace(old, new, 1).replace("\n", "\r\n").encode("utf-8-sig"))
    return f"--cpu={path}"


def test_a_core_file_of_ones_own_sets_the_prices(tmp_path):
    option = own_core(tmp_path, "[1.5, 2.4, 4.5, 9, 19]", json.dumps([4, 8, 16, 32, 64]))
    assert models(option, "fill8")[0]["cpu"] == "mine"
    assert cycles_per_byte(option, "fill8") == [64 / 256]


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"compress"', '"compres"', "'vector.compres' is none of: compare, compress"),
        ("[1, 3, 10, 36, 136]", "[1, 3]", "'vector.compress' must be a list of 5 numbers"),
        ("[1, 3, 10, 36, 136]", "[0, 3, 10, 36, 136]", "numbers above 0"),
        ('"vlen": 256', '"vlen": 384', "'vlen' must be a power of two"),
        ('"issue_width": 2,', "", "'pipeline.issue_width' is missing"),
        ('"issue_width": 2,', '"issue_width": 2.5,', "'pipeline.issue_width' must be a whole"),
        ('"vlen": 256', '"vlen": 256.5', "'vlen' must be a whole number"),
        ('"KiB": 32', '"KiB": true', "'memory.L1.KiB' must be a number"),
        ('"KiB": 32', '"KiB": 32, "KiB": 64', "'memory.L1.KiB' is there twice"),
        ('"vlen": 256', '"vlen": 256, "vlen": 256', "'vlen' is there twice"),
        ('["k1"]', '["k1", "k1"]', "'aliases' has 'k1' twice"),
        ('"mine"', '""', "'name' is empty"),
        ("_zvfh", "_zvfhh", "'isa' names 'zvfhh', which is no extension"),
        ("_zvfh", "_zvfh_zvl512b", "'vlen' is less than the 512 that 'isa' promises"),
        ('"gigahertz": 1.6,', '"gigahertz": 1.6', "line 16"),
    ],
)
def test_a_mistake_in_a_core_file_is_named(tmp_path, old, new, message):
    assert message in refusal(f"model {own_core(tmp_path, old, new)} -- {LOOPS} fill8")
