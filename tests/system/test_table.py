"""What a person at a terminal sees: the table, and each failure once."""

import json
import os
import pty
import re
import shlex
import subprocess

import pytest

from stored import modelled, record, samples, save, timed
from tool import PROGRAM, SOURCE, passing, run

KERNEL = f"--source={SOURCE}/tests/system/kernels/abs.c '--call=abs_f32(n, src, dst)'"
BROKEN = f"{KERNEL} --define=SHORT=1"
CORES = ["spacemit-x60", "spacemit-x100", "spacemit-a100", "xuantie-c908", "sifive-x280"]


@pytest.fixture
def table(tmp_path):
    """The table's lines for these records, with single spaces."""

    def draw(records, mode):
        path = save(tmp_path / "run.json", records, mode=mode)
        lines = run(f"merge {path} --format=table").stdout.splitlines()
        assert max(len(line) for line in lines if "repro" not in line) <= 80
        return [" ".join(line.split()) for line in lines]

    return draw


def on_a_terminal(command, **streams):
    terminal, program_end = pty.openpty()
    streams = {"stdout": program_end, "stderr": program_end, **streams}
    with subprocess.Popen([PROGRAM, *shlex.split(command)], **streams):
        os.close(program_end)
        shown = b""
        with open(terminal, "rb", buffering=0) as screen, pytest.raises(OSError):
            while piece := screen.read(65536):
                shown += piece
    return shown.decode()


def test_variants_are_ranked_and_a_wrong_one_is_not(table):
    records = [
        modelled(100, cycles, backend=f"f(n, src, dst) LMUL={lmul}", status=status,
                 check={"compared": 100, "max_ulp": 1.5})
        for lmul, cycles, status in [(1, 600, "passed"), (2, 400, "passed"), (8, 100, "failed")]
    ]
    lines = table(records, "M")
    start = lines.index("backend: f(n, src, dst)")
    assert lines[start + 1:start + 6] == [
        "worst modelled cycles/element",
        "backend verdict ulp spacemit-x60 vs best",
        "LMUL=2 passed 1.50 4.00 best",
        "LMUL=1 passed 1.50 6.00 1.50x",
        "LMUL=8 FAILED 1.50 1.00",
    ]


def test_five_cores_and_long_names_fit(table):
    names = [f"xnn_f32_vsigmoid_ukernel__rvv_{kind}(n * 4, src, dst, &params)" for kind in "ab"]
    records = [
        modelled(100, 100 * (1 + (name == names[0]) * factor), core, backend=name)
        for name in names
        for core, factor in zip(CORES, (31, 0, 0, 0, 0))
    ]
    text = "\n".join(table(records, "M"))
    assert "x60 x100 a100 c908 x280 vs best" in text
    assert "passed 32.0 *1.00 *1.00 *1.00 *1.00 2.00x" in text
    assert f"#1 is {names[0]}" in text


def test_emulated_time_is_labelled_and_copy_is_never_the_best(table):
    records = [
        timed(10, samples(time, noise=1e-9), True, backend=name, unchecked="mode P")
        for name, time in [("scalar", 80), ("rvv", 20), ("copy", 10)]
    ]
    lines = table(records, "P")
    assert lines[1] == "emulated ns/element"
    assert lines[3:6] == [
        "copy unchecked 1.00 0.50x", "rvv unchecked 2.00 best", "scalar unchecked 8.00 4.00x"]


def test_a_sweep_is_folded_and_every_failure_is_listed(table):
    def status(size, vlen):
        return "failed" if size in (7, 8, 9, 200) or (size, vlen) == (33, 128) else "passed"

    records = [
        record(size, status(size, vlen), vlen=vlen, failure="wrong_values", repro="again")
        for size in range(1, 301)
        for vlen in (128, 256, 512, 1024)
    ]
    lines = table(records, "C")
    assert len(lines) < 15 and lines.count("repro: again") == 1
    for line in ["at vlen=128,256,512,1024: 7-9 200", "at vlen=128: 33", "FAILED 17/1200"]:
        assert line in lines


def test_a_large_batch_keeps_only_its_failures_apart(table):
    records = [
        record(size, "failed" if size == 50 else "passed", case=f"--eltwise --alpha={size} 8")
        for size in range(100)
    ]
    assert table(records, "C")[-3:-1] == ["alpha=50 8 FAILED", "(99 other cases) passed"]


def test_counted_names_give_shares_and_a_total(table):
    def layer(size, name, nanoseconds, **fields):
        case = modelled(size, 100, name=name, **fields)
        case["model"]["memory"] = {"level": "L2", "cycles": 1, "ns": nanoseconds}
        return case

    layers = [layer(1, '"net:relu*3"', 2000), layer(2, "add", 4000)]
    lines = table(layers, "M")
    assert lines[-7:-4] == [
        'eltwise "net:relu*3" 3 6.00 60%', "eltwise add 1 4.00 40%", "total 10.0 100%"]
    assert lines[-4].startswith("The total leaves out")
    assert "total >10.0 100%" in table([*layers, layer(3, "x*2", 9, status="failed")], "M")


def test_a_short_run_ends_with_the_table_only_on_a_terminal(tmp_path):
    with open(tmp_path / "run.json", "w") as output:
        shown = on_a_terminal("--eltwise 64", stdout=output)
    assert "verdict" in shown and "emulated ns/element" in shown
    assert json.loads((tmp_path / "run.json").read_text())["summary"]["passed"] == 1
    assert "verdict" not in passing(f"--output=table:{tmp_path}/table --eltwise 64").stderr
    assert "verdict" in (tmp_path / "table").read_text()
    assert on_a_terminal("--format=table --eltwise 64").count("verdict") == 1


@pytest.mark.parametrize("name", ["json", "table", "text", "csv", "gbench"])
def test_a_failure_is_printed_once(name):
    command = f"{BROKEN} --format={name} --eltwise alg=abs 8"
    apart = run(command)
    for shown in (on_a_terminal(command), apart.stdout + apart.stderr):
        assert shown.count("dst[7]") + shown.count("[DST][7]") == 1


def test_a_failure_shows_when_stdout_goes_to_a_file(tmp_path):
    with open(tmp_path / "log", "w") as output:
        shown = on_a_terminal(f"{BROKEN} --format=text --eltwise alg=abs 8", stdout=output)
    assert shown.count("repro:") == 1


def test_one_fault_in_the_sweep_takes_a_few_lines():
    result = run(f"{KERNEL} --define=SHORT=0,1 --format=table --eltwise alg=abs")
    assert result.status == 1 and result.stderr == ""
    assert len(result.stdout.splitlines()) < 40 and result.stdout.count("repro:") == 1


def test_the_contract_named_for_a_sweep_passes_all_of_it(tmp_path):
    (tmp_path / "k.c").write_text(
        "void f(long n, const float* x, float* y) { while (n--) y[n] = x[n] * x[n] * 1.00001f; }")
    command = f"--source={tmp_path}/k.c '--call=f(n, src, dst)' --eltwise alg=square range=-9:9"
    (contract,) = re.findall(r"would pass with (\S+)", run(command).stderr)
    passing(f"{command} {contract}")


def test_mode_a_shows_three_errors():
    lines = passing("--mode=A --points=1000 --format=table --eltwise alg=tanh").stdout.splitlines()
    assert lines[3].split() == ["verdict", "ulp", "at", "input", "absolute", "relative"]


def test_skipped_cases_share_a_row(table):
    layers = [record(n, "skipped", driver="conv", case=f"--conv --mb={n} ic3") for n in range(9)]
    lines = table([*layers, modelled(10, 100)], "M")
    assert "conv (9 cases) skipped" in lines and "eltwise 10 passed 10.0" in lines


def wrong(size, kind, source, got, ulp=0, accept="", **fields):
    value = {"tensor": "dst", "index": 0, "coordinates": [0], "inputs": {"src": source},
             "low": 1, "high": 1, "got": got, "ulp": ulp}
    check = {"compared": size, "mismatches": 1, "max_ulp": ulp, "max_abs": ulp / 8,
             "max_rel": ulp / 16, "tightest_accept": accept,
             "kinds": {kind: {"count": 1, "worst": [value]}}}
    return record(size, "failed", failure="wrong_value", repro="again", check=check, **fields)


def test_a_fault_shows_the_worst_of_each_kind_over_all_its_cases(table):
    records = [
        wrong(1, "out_of_tolerance", 5, 2, ulp=4, accept="ulp:4"),
        wrong(2, "nan", "nan", 3, accept="ulp:1+specials:any"),
        wrong(3, "out_of_tolerance", 6, 9, ulp=64, accept="ulp:64"),
        wrong(4, "nan", -1, "nan"),
        wrong(5, "infinity", 0, "inf"),
    ]
    text = "\n".join(table(records, "C"))
    order = [text.index(f"in {size}, dst[0]") for size in (3, 1, 4, 2, 5)]
    assert order == sorted(order) and "64 ulp, 8 absolute, 4 relative" in text
    assert "--accept" not in text
    assert "FAILED infinity" in text or "FAILED NaN" in text
    text = "\n".join(table(records[:3], "C"))
    assert re.findall(r"--accept\S*", text) == ["--accept=ulp:64+specials:any"]


def test_the_lengths_of_two_sources_are_folded(table):
    shapes = ["1:1", "2:2", "3:3", "7:1", "8:1", "9:9", "2x3:2x3", "3x3:3x3"]
    records = [
        record(index, "failed", case=f"--binary {shape}") for index, shape in enumerate(shapes)]
    assert "at vlen=256: 1:1-3:3 7:1-8:1 9:9 2x3:2x3 3x3:3x3" in table(records, "C")


def test_the_errors_are_those_that_the_contract_bounds(table):
    check = {"compared": 8, "max_ulp": 1.68e7, "max_abs": 0.0005, "max_rel": 1}
    lines = table([record(8, check=check, parameters={"accept": "abs:0.001"})], "C")
    assert "verdict absolute" in lines and "passed 0.0005" in lines
    assert "FAILED unwritten" in table([wrong(8, "unwritten", 1, 2, ulp=2e58)], "C")


def test_a_check_does_not_rank_by_emulated_time(table):
    records = [timed(10, [time], True, backend=name) for name, time in [("a", 80), ("b", 20)]]
    assert "best" not in "".join(table(records, "C"))


def test_labels_of_variants_beside_other_backends_and_of_calls_that_start_alike(table):
    def labels(*names):
        return table([record(8, backend=name) for name in names], "C")[1:-1]

    call = "a_kernel_with_a_long_name(n, src, dst)"
    assert labels(f"{call} L=1", f"{call} L=2", "rvv") == [
        f"variants of: {call}", "backend verdict", "L=1 passed", "L=2 passed", "rvv passed"]
    assert labels("(void)alpha; first(n, src, dst)", "(void)alpha; second(n, src, dst)")[:3] == [
        "backend verdict", "#1 first passed", "#2 second passed"]


def test_the_hot_loop_has_cycles_beside_its_code(table):
    case = modelled(100, 400)
    case["model"]["hottest_loop"] = {
        "share": 1, "code": ["vle32.v v8, (a1)", "bnez a0, -8"], "cycles": [4, 0.5]}
    assert table([case], "M")[-4:-1] == [
        "cycles instruction", "4 vle32.v v8, (a1)", "0.5 bnez a0, -8"]
