"""A project's results in every format, mostly from stored files with chosen figures."""

import csv
import io
import subprocess
from xml.etree import ElementTree

import pytest
from stored import modelled, of_kernel, record, samples, save, timed
from tool import SOURCE, passing, refusal, run

PROJECT = {"project": "benchrvv.toml"}
MAIN = {"name": "main", "commit": "3f27bec21f01"}
CORES = ["spacemit-x60", "spacemit-x100", "spacemit-a100", "xuantie-c908", "sifive-x280"]


def changed(ratio, verdict):
    return {"against": {"verdict": verdict, "ratio": ratio, "is_slower": verdict == "slower"}}


def checked(ulp):
    return {"check": {"compared": 64, "max_ulp": ulp}}


@pytest.fixture
def stored(tmp_path):
    def stored(kernels, name="run.json", mode="M", **settings):
        """Case indices run on across the kernels, as in a real run."""
        records = [
            {**each, "index": 100_000 * position + each["index"]}
            for position, cases in enumerate(kernels) for each in cases
        ]
        return save(tmp_path / name, records, mode=mode, **PROJECT, **settings)

    return stored


def table_of(path, options=""):
    lines = run(f"merge {path} --format=table {options}").stdout.splitlines()
    assert max(len(line) for line in lines if "repro" not in line) <= 80
    return [" ".join(line.split()) for line in lines]


@pytest.fixture
def against_main(stored):
    return stored([
        of_kernel("silu", modelled(64, 320, **checked(3), **changed(1.25, "slower")),
                  modelled(4096, 8192, **checked(1), **changed(1.1, "slower"))),
        of_kernel("gelu", modelled(64, 64, **checked(2), **changed(0.5, "faster")),
                  modelled(4096, 4096, **checked(2), **changed(1, "unchanged"))),
        of_kernel("tanh", modelled(64, 192, **checked(0))),
        of_kernel("exp", modelled(64, 256, **checked(0))),
        of_kernel("dot", record(64, "failed", failure="build_failed", reason="dot.c:3: error: ;"),
                  record(4096, "skipped", reason="it does not compile")),
    ], against={**MAIN, "added": ["tanh"], "removed": ["erf"],
                "unbuildable": {"exp": "In file a.c:\nexp.c:1: error: no"}})


def test_a_project_has_one_row_for_each_kernel(against_main):
    lines = table_of(against_main)
    assert lines[0] == "dot: case 400064 failed (build_failed): dot.c:3: error: ;"
    start = lines.index("modelled cycles/element")
    assert lines[start + 1:start + 7] == [
        "kernel verdict worst error shape spacemit-x60 change",
        "silu SLOWER 3.00 ulp 4096 2.00 +25.0%",
        "gelu passed 2.00 ulp 4096 1.00 +0.0%",
        "tanh passed 0 ulp 64 3.00 new",
        "exp passed 0 ulp 64 4.00 no base",
        "dot NOT BUILT",
    ]
    assert lines[start + 8:start + 13] == [
        "new since main: tanh",
        "removed since main: erf",
        "not compared, as it cannot be built from main: exp (exp.c:1: error: no)",
        "faster than main: gelu -50.0% at 64 on spacemit-x60",
        "slower than main: silu +25.0% at 64 on spacemit-x60, and in 1 more",
    ]
    assert "kernel silu" not in lines


def test_each_kernels_own_table_follows_with_v(against_main):
    lines = table_of(against_main, "-v")
    own = lines[lines.index("kernel silu"):lines.index("kernel gelu")]
    assert "64 SLOWER 3.00 5.00 +25.0%" in own and "4096 SLOWER 1.00 2.00 +10.0%" in own


def test_the_lone_time_of_a_check_is_no_cost(stored):
    kernels = [of_kernel("silu", timed(64, [640], emulated=True, **checked(1)))]
    assert table_of(stored(kernels, mode="C"))[:2] == [
        "kernel verdict worst error", "silu passed 1.00 ulp"]
    assert "silu passed 1.00 ulp 64 10.0" in table_of(stored(kernels, mode="CP"))


def test_a_long_name_and_five_cores_leave_the_other_rows_on_one_line(stored):
    names = ["xnn_f32_vsigmoid_ukernel__rvv_rr2_p5_div_u4v_and_more", "ggml_vec_dot_q4_0_q8_0"]
    lines = table_of(stored([
        of_kernel(name, *(modelled(4096, 81920, core, **checked(1), **changed(1, "unchanged"))
                          for core in CORES))
        for name in names
    ], against=MAIN))
    assert lines[1:6] == [
        "kernel verdict worst error shape x60 x100 a100 change",
        names[0],
        "passed 1.00 ulp 4096 20.0 20.0 20.0 +0.0%",
        f"{names[1]} passed 1.00 ulp 4096 20.0 20.0 20.0 +0.0%",
        "3 of 5 columns of costs fit: -v shows them all.",
    ]


def test_without_a_project_the_ordinary_table_has_the_change(tmp_path):
    records = [modelled(64, 128, backend="f(n)", **changed(1.2, "slower"))]
    lines = table_of(save(tmp_path / "run.json", records, mode="M", against=MAIN))
    assert "SLOWER 2.00 +20.0%" in lines
    assert "slower than main: f(n) +20.0% at 64 on spacemit-x60" in lines


def test_stderr_names_the_changes_when_stdout_is_json(against_main):
    assert "slower than main: silu +25.0% at 64" in run(f"merge {against_main}").stderr


def test_a_slower_record_fails_in_junit(against_main):
    suite = ElementTree.fromstring(run(f"merge {against_main} --format=junit").stdout)[0]
    failures = [(case.get("classname"), case[0].get("type"), case[0].get("message"))
                for case in suite.iter("testcase") if case.find("failure") is not None]
    assert failures == [("silu", "slower", "slower than main: +25.0%"),
                        ("silu", "slower", "slower than main: +10.0%"),
                        ("dot", "build_failed", "dot.c:3: error: ;")]
    assert suite.get("failures") == "3"


def beside_rvv(kernel, own, ours, **fields):
    return of_kernel(kernel, modelled(64, own)) + [
        {**modelled(64, ours, backend="rvv", **fields), "kernel": kernel}]


def test_one_case_on_one_backend_has_a_name_for_each_kernel(stored):
    path = stored([beside_rvv("a", 100, 50), beside_rvv("b", 400, 50)])
    names = [row["name"] for row in passing(f"merge {path} --format=gbench").document["benchmarks"]]
    assert names == [f"--eltwise 64 [{subject} spacemit-x60] (modelled cycles)"
                     for subject in ("a", "a rvv", "b", "b rvv")]
    rows = csv.DictReader(io.StringIO(passing(f"merge {path} --format=csv").stdout))
    assert [(row["kernel"], row["backend"]) for row in rows] == [
        ("a", "a"), ("a", "rvv"), ("b", "b"), ("b", "rvv")]


def test_the_faults_of_two_kernels_are_told_apart(stored):
    def crash(kernel):
        return [record(64, "crashed", kernel=kernel, failure="signal", reason="SIGILL")]

    lines = table_of(stored([crash("a"), crash("b")]))
    assert "a rvv: case 64 crashed (signal): SIGILL" in lines
    assert "b rvv: case 100064 crashed (signal): SIGILL" in lines


def test_a_kernel_called_copy_is_under_test(stored):
    idle = of_kernel("copy", record(64, "skipped", reason="no"))
    result = run(f"merge {stored([of_kernel('silu', record(64)), idle])}")
    assert result.status == 1 and result.document["summary"]["never_ran"] == {"copy": {"no": 1}}


def test_shards_may_hold_different_kernels(tmp_path):
    paths = [
        save(tmp_path / f"{index}.json", of_kernel(kernel, record(index)), **PROJECT,
             shard={"index": index, "count": 2}, total_cases=2)
        for index, kernel in [(1, "silu"), (2, "gelu")]
    ]
    assert [case["kernel"] for case in passing(f"merge {paths[0]} {paths[1]}").cases] == [
        "silu", "gelu"]


def test_two_runs_match_by_kernel(stored):
    base = stored([beside_rvv("a", 100, 50), beside_rvv("b", 400, 80), beside_rvv("c", 1, 1)], "1")
    new = stored([beside_rvv("b", 400, 80), beside_rvv("a", 100, 80), beside_rvv("d", 1, 1)], "2")
    result = run(f"compare {base} {new} --format=json")
    verdicts = {(row["kernel"], row["backend"]): row["verdict"] for row in result.cases}
    assert result.status == 1 and verdicts == {
        ("a", "a"): "unchanged", ("a", "rvv"): "slower", ("b", "b"): "unchanged",
        ("b", "rvv"): "unchanged", ("c", "c"): "missing", ("c", "rvv"): "missing",
        ("d", "d"): "new", ("d", "rvv"): "new"}
    assert result.document["notes"] == ["new kernels: d", "removed kernels: c"]


def test_two_lone_kernels_are_not_two_builds_of_one(stored):
    base, new = (stored([of_kernel(name, timed(64, samples(100)))], name, "P") for name in "ab")
    result = run(f"compare {base} {new} --format=json")
    assert result.status == 1 and {row["verdict"] for row in result.cases} == {"missing", "new"}


def test_one_file_ranks_only_the_variants_of_each_kernel(stored):
    alone = [of_kernel("c", modelled(64, 7)), of_kernel("d", modelled(64, 9))]
    path = stored([beside_rvv("a", 100, 50), beside_rvv("b", 400, 50), *alone])

    def speedups(options):
        rows = passing(f"compare {path} --format=json {options}").cases
        return {row["backend"]: row["spacemit-x60"]["speedup"] for row in rows}

    assert speedups("") == {"a rvv": 2, "b rvv": 8}
    assert speedups("--backends=rvv") == {"a": 0.5, "b": 0.125}
    assert "variants of one kernel" in refusal(f"compare {stored(alone)}")


def test_the_repro_lines_of_text_run_one_case_of_one_kernel():
    folder = SOURCE / "examples/project"
    text = passing("--project --kernel=relu,add --mode=R --format=text", cwd=folder).stdout
    repros = [line.split("__REPRO: ")[1] for line in text.splitlines() if "__REPRO: " in line]
    cases = [passing(repro, cwd=folder).case for repro in (repros[0], repros[-1])]
    assert [(case["kernel"], case["status"]) for case in cases] == [
        ("relu", "passed"), ("add", "passed")]


@pytest.mark.parametrize("rounds, status, least_turns", [(5, 1, 20), (1, 0, 6)])
def test_two_revisions_are_timed_until_the_turns_agree(tmp_path, rounds, status, least_turns):
    source = """void move(unsigned long n, const float* src, volatile float* dst) {
        for (unsigned long index = 0; index < %d * n; ++index) dst[index %% n] = *src; }"""
    (tmp_path / "move.c").write_text(source % 1)
    for step in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"):
        subprocess.run(["git", *step.split()], cwd=tmp_path, check=True)
    (tmp_path / "move.c").write_text(source % rounds)
    result = run("--source=move.c '--call=move(n, src, dst)' --against=HEAD --mode=P "
                 "--threshold=100% --max-ms-per-prb=10 --eltwise 1000", cwd=tmp_path)
    assert result.status == status and result.case["against"]["turns"] >= least_turns
    assert ("slower than HEAD: move(n, src, dst) +" in result.stderr) == (status == 1)
