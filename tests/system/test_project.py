"""`--project` and `--against`, on the example project."""

import json
import shutil
from collections import Counter

import pytest
from tool import SOURCE, commit_all, git, passing, refusal, run

KERNELS = ["relu", "square", "add", "row_sum"]
# One vector length keeps the sweeps short.
QUICK = "--project --vlen=128"


def change(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def append(path, text):
    path.write_text(path.read_text() + text)


def snapshot(folder):
    return {path: (path.stat().st_mtime_ns, path.read_bytes())
            for path in folder.rglob("*") if path.is_file()}


def failing_kernels(result):
    return {case["kernel"] for case in result.cases if case["status"] == "failed"}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a library"
    shutil.copytree(SOURCE / "examples/project", folder)
    commit_all(folder)
    return folder


@pytest.fixture
def mistaken(project):
    git(project, "apply", "mistakes.patch")
    return project


def test_every_kernel_gets_its_sweep_and_its_shapes(project):
    result = passing("--project", cwd=project)
    counts = Counter(case["kernel"] for case in result.cases if case["status"] == "passed")
    assert list(counts) == KERNELS
    assert min(counts.values()) > 50
    assert any(case["case"].endswith(" 8x1001:8x1") for case in result.cases)


def test_against_names_the_fault_and_the_slowdown(mistaken):
    before = snapshot(mistaken)
    result = run("--project --mode=M --against=main", cwd=mistaken)
    assert result.status == 1
    verdicts = {(case["kernel"], case["against"]["verdict"]) for case in result.cases}
    assert verdicts == {
        ("relu", "unchanged"), ("square", "slower"),
        ("add", "unchanged"), ("row_sum", "newly_failing")}
    assert snapshot(mistaken) == before


def test_an_unchanged_project_passes_against_itself(project):
    result = passing("--project --mode=M --against=HEAD --kernel=add", cwd=project)
    assert [case["against"]["verdict"] for case in result.cases] == ["unchanged", "unchanged"]


def test_against_names_new_removed_and_unbuildable_kernels(project):
    change(project / "src/rows.c", "return __riscv", "return __riscv_oops")
    git(project, "commit", "--quiet", "--all", "--message=Break")
    git(project, "checkout", "HEAD~", "src/rows.c")
    change(project / "benchrvv.toml", "[kernel.add]", "[kernel.plus]")
    result = passing("--project --mode=M --against=main", cwd=project)
    against = result.document["run"]["against"]
    assert (against["added"], against["removed"]) == (["plus"], ["add"])
    assert "__riscv_oops" in against["unbuildable"]["row_sum"]


def test_against_works_without_a_project(mistaken):
    result = run("--source=src/elementwise.c --cflags=-Iinclude --call='square_f32(n, src, dst)' "
                 "--mode=M --against=main --eltwise alg=square 4096", cwd=mistaken)
    assert (result.status, result.case["against"]["verdict"]) == (1, "slower")


def test_mode_cp_times_the_revision_too(project):
    result = run(f"{QUICK} --mode=CP --against=main --kernel=relu --max-ms-per-prb=50 4096",
                 cwd=project)
    assert result.case["status"] == "passed"
    assert result.case["against"]["cost"] > 0


def test_a_repro_line_runs_one_case_of_one_kernel(mistaken):
    result = run(f"{QUICK} --shrink --fail-fast", cwd=mistaken)
    (failure,) = [case for case in result.cases if case["status"] == "failed"]
    assert failure["kernel"] == "row_sum"
    for line in failure["repro"], failure["shrunk"]:
        again = run(line.split(" ", 1)[1], cwd=mistaken)
        assert (again.case["kernel"], again.case["status"]) == ("row_sum", "failed")


def test_a_known_failure_is_that_of_one_kernel(mistaken):
    command = f"{QUICK} --kernel=row_sum --expect-fail=known.txt 2x1001:2x1"
    (mistaken / "known.txt").write_text("--kernel=row_* --reduction alg=sum 2x1001:2x1\n")
    passing(command, cwd=mistaken)
    (mistaken / "known.txt").write_text("--kernel=relu --reduction alg=sum 2x1001:2x1\n")
    assert failing_kernels(run(command, cwd=mistaken)) == {"row_sum"}


def test_shards_and_jobs_give_the_records_of_one_run(project):
    def verdicts(cases):
        return [(case["kernel"], case["case"], case["status"]) for case in cases]

    whole = passing(f"{QUICK} --jobs=1", cwd=project)
    for shard in 1, 2:
        passing(f"{QUICK} --jobs=3 --shard={shard}/2 --output=json:{shard}.json", cwd=project)
    assert verdicts(passing("merge 1.json 2.json", cwd=project).cases) == verdicts(whole.cases)


def test_a_kernel_that_does_not_compile_fails_alone(project):
    change(project / "benchrvv.toml", "square_f32(n, src, dst)", "square_f32(n, src)")
    (project / "broken.c").write_text("void broken(void) { oops }\n")
    append(project / "benchrvv.toml",
           '[kernel.broken]\nsource = "broken.c"\ncall = "broken()"\ncases = "--eltwise"\n')
    result = run(QUICK, cwd=project)
    assert result.status == 1
    assert failing_kernels(result) == {"square", "broken"}
    assert {case["kernel"] for case in result.cases} == {*KERNELS, "broken"}
    assert "oops" in result.stderr


@pytest.mark.parametrize("mode, section", [("P", "time"), ("M", "model"), ("A", "accuracy")])
def test_every_mode_works_across_kernels(project, mode, section):
    limit = {"P": "--max-ms-per-prb=10", "A": "--points=1000"}.get(mode, "")
    result = passing(f"--project --mode={mode} {limit} --kernel=relu,square", cwd=project)
    assert {case["kernel"] for case in result.cases if section in case} == {"relu", "square"}


def test_paths_start_at_the_file(mistaken):
    result = run("--project='a library/benchrvv.toml' --kernel=row_sum --vlen=128 1x99:1x1",
                 cwd=mistaken.parent)
    again = run(result.case["repro"].split(" ", 1)[1], cwd=mistaken.parent)
    assert again.case["failure"] == "wrong_value"


def test_compile_commands_give_the_include_paths(project):
    change(project / "benchrvv.toml", 'cflags = "-Iinclude"', 'compile-commands = "commands.json"')
    (project / "commands.json").write_text(json.dumps([
        {"directory": str(project / "src"), "file": name, "command": f"cc -I../include -c {name}"}
        for name in ("elementwise.c", "rows.c")]))
    assert passing(f"{QUICK} --kernel=relu 64", cwd=project).case["status"] == "passed"


def test_a_file_from_windows_gives_the_same_cases(project):
    clean = passing("--project --mode=L", cwd=project).cases
    file = project / "benchrvv.toml"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert passing("--project --mode=L", cwd=project).cases == clean != []


def test_a_call_may_take_several_lines(project):
    change(project / "benchrvv.toml", '"square_f32(n, src, dst)"',
           '"""\nif (n > 0) {\n\tsquare_f32(n, src, dst);\n}\n"""')
    assert passing(f"{QUICK} --kernel=square 9", cwd=project).case["status"] == "passed"


@pytest.mark.parametrize("old, new, cause", [
    ('"square_f32(n, src, dst)"', '"""// all\nsquare_f32(n, src, dst)"""', "/* ... */"),
    ("cflags =", "cflag =", "did you mean 'cflags'"),
    ('call = "add_f32(n, src, src1, dst)"', "call = 3", "wrong type"),
    ("src/rows.c", "src/row.c", "rows.c"),
    ("alg=square", "alg=sqare", "square"),
    ('accept = "specials:any"', 'accept = "ulps:3"', "ulps"),
    ('accept = "specials:any"', 'tolerance = "benchdnn"', "holds for the whole run"),
    ("alg=square", "alg=square --mode=P", "a key of its own"),
    ("alg=square", "alg=square cflags=-O0", "a key of its own"),
    ("alg=square", "alg=square 64", "shapes has only descriptors"),
    ('cflags = "-Iinclude"', 'output = "json:run.json"', "belongs on the command line"),
    ('cflags = "-Iinclude"', 'against = ""', "names no revision"),
    ("[kernel.add]", "[kernel.square]", "not valid TOML"),
    ('"8x99:8x1"', '"8x99:9x1"', "8x99:9x1"),
])
def test_a_mistake_is_named_by_its_line(project, old, new, cause):
    file = project / "benchrvv.toml"
    line = file.read_text().split(old)[0].count("\n") + 1
    change(file, old, new)
    message = refusal("--project", cwd=project)
    assert f"benchrvv.toml:{line}:" in message
    assert cause in message


@pytest.mark.parametrize("cases, cause", [
    ("--eltwise --match=nothing", "the kernel square: it has no cases"),
    ("--batch=unchecked", "unchecked:1: '--mode=P'"),
])
def test_cases_cannot_keep_a_kernel_from_being_checked(project, cases, cause):
    (project / "unchecked").write_text("--mode=P --eltwise alg=square 8\n")
    change(project / "benchrvv.toml", "--eltwise alg=square", cases)
    assert cause in refusal("--project", cwd=project)


def test_the_nearest_value_of_an_option_counts(project):
    file = project / "benchrvv.toml"
    file.write_text('dt = "s8"\nvlen = 512\n' + file.read_text())
    change(file, "alg=square", "alg=square dt=f16")
    for typed, types in ("", ["s8", "f16"]), ("dt=u8 --cpu=k230", ["u8", "u8"]):
        result = passing(f"--project --mode=L --kernel=relu,square {typed} 8", cwd=project)
        assert [case["parameters"]["dt"] for case in result.cases] == types
        assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("key, typed", [
    ('tolerance = "benchdnn"', "--tolerance=strict"),
    ('mode = "P"', "--mode=C"),
    ('accept = "specials:any"', "--accept="),
    ('accept = "specials:any"', "--accept=ulp:2"),
])
def test_a_repro_line_keeps_what_was_typed_over_the_file(project, key, typed):
    file = project / "benchrvv.toml"
    change(file, 'accept = "specials:any"', "")
    file.write_text(key + "\n" + file.read_text())
    first = run(f"{QUICK} --kernel=relu {typed} 1000", cwd=project)
    again = run(first.case["repro"].split(" ", 1)[1], cwd=project)
    assert again.case["reason"] == first.case["reason"]
    assert "warning" not in again.stderr


@pytest.mark.parametrize("before, after, verdicts", [
    (["A=1,2", "B=1"], ["B=1", "C=1", "A=1,2"], ["slower", "slower"]),
    ([], ["A=1,2"], ["slower", "slower"]),
    (["A=1"], ["A=2"], ["slower"]),
    (["A=1"], ["A=1,2"], ["slower", None]),
])
def test_variants_find_their_former_selves(project, before, after, verdicts):
    file = project / "benchrvv.toml"
    text = file.read_text()
    file.write_text(f"define = {json.dumps(before)}\n{text}")
    git(project, "commit", "--quiet", "--all", "--message=Define")
    git(project, "apply", "mistakes.patch")
    file.write_text(f"define = {json.dumps(after)}\n{text}")
    result = run("--project --mode=M --against=main --kernel=square 64", cwd=project)
    assert [case.get("against", {}).get("verdict") for case in result.cases] == verdicts


def test_a_name_that_matches_nothing_is_refused(project):
    assert "did you mean 'square'" in refusal("--project --kernel=sqare", cwd=project)
    assert "nowhere" in refusal("--project --against=nowhere", cwd=project)
    assert "names no revision" in refusal("--project --against=", cwd=project)
    assert "needs --project" in refusal("--kernel=add --eltwise 8")


def test_a_stored_project_file_still_opens():
    result = passing(f"--project='{SOURCE}/tests/system/data/project-1.toml'")
    assert Counter(case["backend"] for case in result.cases) == {
        "relu": 4, "square.v2 UNUSED=1": 1, "square.v2 UNUSED=2": 1, "rvv": 1}
    assert result.cases[0]["case"].endswith("--accept=ulp:1+specials:any --range=-20:20 64")
