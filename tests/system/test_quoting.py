"""Quotes in batch files, and repro lines that are pasted into them."""

import shlex
import shutil
from pathlib import Path

import pytest
from tool import PROGRAM, passing, refusal, run

KERNEL = """void f(long n, float* y, const float* x) {
    while (n--) y[n] = SIGN __builtin_fabsf(x[n]);
}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("it's - #1").mkdir()
    Path("it's - #1/k.c").write_text(KERNEL)
    shutil.copytree("it's - #1", "my dir")


def batch(text, options=""):
    Path("batch").write_text(text)
    return run(f"{options} --batch=batch")


@pytest.mark.parametrize("options", [
    "--source='my dir/k.c' --call='f(n, dst, src)' --define=SIGN='1 *'",
    '''source="it's - #1/k.c" call="f(n, dst, src)" "--define=SIGN=1 *"''',
    r"""'--source=it'\''s - #1/k.c' --call='f(n, dst, src)' --cflags="-DSIGN=\"1 *\"" # it's""",
    """--source=./'my dir'/k.c --call='f(n, dst, src); (void)"a b"; (void)'"'c'" --define=SIGN=+""",
])
def test_a_batch_file_reads_quotes_as_a_shell_does(options):
    typed = passing(f"{shlex.join(shlex.split(options, comments=True))} --eltwise alg=abs 8")
    stored = batch(f"{options}\n--eltwise alg=abs 8\n")
    assert stored.case["status"] == "passed"
    assert stored.document["run"]["builds"] == typed.document["run"]["builds"]


@pytest.mark.parametrize("text, names", [
    ("8_nit's 9_nbob's # don't", ["it's", "bob's"]),
    ('8_n"a" 9_n"b=\'" 7_n\\\n  "c"', ['"a"', '"b=\'"', '"c"']),
    ("--match=it's 8_nit's 9_nits", ["it's"]),
    ('--match="a" 8_n"a" 9_n"ab"', ['"a"']),
    ('--match="a 8_n"a" 9_n"ba"', ['"a"']),
    (r"--match=_na\{2\} 8_naa 9_nab", ["aa"]),
    (r"--match='[89]_n\(a\| b\)' 8_na '9_n b' 7_na", ["a", " b"]),
    (r"'8_nends in \' 9_nb", ["ends in \\", "b"]),
    ("8_na # from __REPRO: --eltwise 9_nb", ["a"]),
    ("3:SKIPPED (can't: add --inplace # or ') (0 ms) __REPRO: --eltwise 8_na", ["a"]),
    ("env 'A=/b -c' '/d - #e/benchrvv'\t--eltwise 8_na", ["a"]),
])
def test_other_quotes_and_backslashes_are_letters(text, names):
    assert [case["name"] for case in batch(text, "--mode=L --eltwise").cases] == names


def test_an_open_quote_is_named():
    Path("batch").write_text("\n--call='f(n, dst,\n src)' --eltwise 8")
    said = refusal("--batch=batch")
    assert "batch:2:" in said and "quote is not closed" in said


FAILING = shlex.join([
    "--source=it's - #1/k.c", "--call=f(n, dst, src)", "--define=SIGN=-,2 *", "--cflags=-DA='b c'",
    "--vlen=128,512", "--eltwise", "alg=abs", "8_nit's \\",
])


def test_repro_lines_work_in_a_shell_a_batch_and_a_list_of_known_failures():
    link = Path("it's - #1/checker").absolute()
    link.symlink_to(PROGRAM)
    first = run(f"--backend=rvv --timeout=1e-6 {FAILING}", program=link)
    lines = [case["repro"] for case in first.cases]
    assert len(lines) == 6
    program, *words = shlex.split(lines[0])
    assert run(shlex.join(words), program=program).case["repro"] == lines[0]
    for order in (lines, lines[::-1]):
        Path("lines").write_text("\n".join(order))
        assert {case["repro"] for case in run("--batch=lines", program=link).cases} == set(lines)
    excused = passing(f"--expect-fail=lines {FAILING}", program=link)
    assert excused.document["summary"]["expected_failures"] == 4


@pytest.mark.parametrize("sign, status", [("+", "passed"), ("-", "failed")])
def test_the_repro_lines_of_text_build_the_kernel_again(sign, status):
    command = f"--source='my dir/k.c' --call='f(n, dst, src)' --define=SIGN={sign}"
    text = run(f"--format=text {command} --eltwise alg=abs 8").stdout
    line = next(line for line in text.splitlines() if "__REPRO:" in line)
    assert run(line.split("__REPRO:")[1]).case["status"] == batch(line).case["status"] == status


@pytest.mark.parametrize("second", ["--call=g()", "benchrvv --cflags=-O0", "benchrvv --define=A"])
def test_a_later_line_does_not_change_an_earlier_kernel(second):
    said = batch(f"--source=k.c --call=f() --cflags=-O1 --eltwise 8\n{second} --eltwise 9").stderr
    assert "batch:2:" in said and "cannot stand between descriptors" in said
