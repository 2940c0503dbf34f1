"""--custom holds any kernel against the user's own reference."""

import json
import re
import shlex
import shutil

import numpy
import pytest

from tool import SOURCE, commit_all, passing, refusal, run

KERNELS = SOURCE / "tests/system/kernels/custom.c"
DOT = {"in": "float x[n], y[n]", "out": "float s[1]", "call": "*s = dot(n, x, y, FAULT)",
       "ref": "*s = dot_in_double(n, x, y)"}
GEMM = {"sizes": "m=1:7; n; k", "shapes": "1x1x1 3x9x17 2x70x33",
        "in": "float a[m * k]; float b[k * n]", "out": "float c[m * (n + 3)]",
        "work": "const float* rows[m]; "
                "float panels[(n + vlenb / 4 - 1) / (vlenb / 4) * k * vlenb / 4]",
        "setup": "pack(n, k, b, panels, vlenb / 4); "
                 "for (size_t r = 0; r < m; ++r) rows[r] = a + r * k",
        "call": "gemm(m, n, k, rows, panels, c, n + 3, FAULT)",
        "ref": "gemm_plain(m, n, k, a, b, c, n + 3)"}
TWICE = {"in": "int32_t x[n]", "out": "int32_t y[n]", "call": "twice(n, x, y)",
         "ref": "twice_plain(n, x, y)"}
BYTES = {"in": "uint8_t x[n] slack 16", "out": "uint8_t best",
         "call": "best = largest_byte(n, x, 16, FAULT)", "ref": "best = largest_byte(n, x, 0, 0)"}
TO_BYTES = {"in": "float x[n]", "out": "int8_t y[n]", "call": "to_bytes(n, x, y)",
            "ref": "for (size_t i = 0; i < n; ++i) y[i] = (int8_t)roundf(x[i])"}


def each(body):
    return f"for (size_t i = 0; i < n; ++i) {body}"


# Each right kernel, and how it fails with each value of FAULT from 1 on.
CASES = {
    "dot": (DOT, ["wrong_value"] * 3),
    "dot_in_float": ({**DOT, "ref": "*s = dot_in_float(n, x, y)"}, ["wrong_value"] * 2),
    "dot_in_pairs": ({**DOT, "call": "*s = dot_in_pairs(n, x, y)"}, []),
    "dot_in_order": ({**DOT, "call": "*s = dot_in_float(n, x, y)"}, []),
    "normalize": ({"in": "float x[n]", "out": "float y[n]", "call": "normalize(n, x, y, FAULT)",
                   "ref": "normalize_plain(n, x, y)"}, ["wrong_value"] * 2),
    "rotate": ({"in": "double c, s", "inout": "double x[n]; double y[n]",
                "call": "rotate(n, x, y, c, s, FAULT)", "ref": "rotate_plain(n, x, y, c, s)"},
               ["wrong_value"]),
    "narrow": ({"in": "float x[n]", "out": "_Float16 y[n]", "call": "narrow(n, x, y, FAULT)",
                "ref": each("y[i] = (_Float16)(x[i] / 3)")}, ["wrong_value"]),
    "add_longs": ({"in": "uint64_t x[n], y[n]", "out": "uint64_t z[n]",
                   "call": "add_longs(n, x, y, z, FAULT)", "ref": each("z[i] = x[i] + y[i]")},
                  ["wrong_value"]),
    "shorts": ({"in": "int16_t x[n], y[n]", "out": "int16_t z[n]",
                "call": "multiply_shorts(n, x, y, z, FAULT)",
                "ref": each("z[i] = rounded_product(x[i], y[i])")}, ["wrong_value"]),
    "find": ({"in": "uint8_t x[n]; uint8_t wanted", "out": "long place",
              "call": "place = find(n, x, wanted, FAULT)",
              "ref": "place = find_plain(n, x, wanted)"}, ["wrong_value"] * 2),
    "largest": ({"in": "float x[n]", "out": "size_t place[1]",
                 "call": "*place = largest(n, x, FAULT)", "ref": "*place = largest_plain(n, x)"},
                ["wrong_value"]),
    "gemm": (GEMM, ["gap_written", "input_modified"]),
    "slack": (BYTES, ["wrong_value"]),
    "short_slack": ({**BYTES, "call": "best = largest_byte(n, x, 16 + FAULT, 0)"},
                    ["out_of_bounds_read"]),
    "structs": ({"in": "int8_t x[n]", "out": "Pair y[n]",
                 "call": each("y[i].low = x[i], y[i].high = x[i] + (FAULT << 24)"),
                 "ref": each("y[i].high = x[i], y[i].low = x[i]")}, ["wrong_value"]),
    "rows": ({"sizes": "m; n", "shapes": "3x5", "in": "short x[m][n]; int pick in 0:m-1",
              "out": "short y[n]", "call": each("y[i] = x[FAULT ? 0 : pick][i]"),
              "ref": "memcpy(y, x[pick], sizeof x[0])"}, ["wrong_value"]),
    "decoded": ({"in": "int32_t x[n]", "work": "int32_t w[n]", "out": "int32_t y[n]",
                 "setup": "memcpy(w, x, 4 * n)", "call": "twice(n - FAULT, w, w)",
                 "ref": "twice_plain(n, w, w)", "after": "memcpy(y, w, 4 * n)"}, ["wrong_value"]),
    "unwritten": ({**TWICE, "call": "twice(n - FAULT, x, y)"}, ["unwritten_output"]),
    "any_ties": ({**TO_BYTES, "accept": "ties:any"}, []),
}
VARIANTS = {f"{name}_{fault}": ({key: text.replace("FAULT", str(fault))
                                 for key, text in keys.items()}, kind)
            for name, (keys, kinds) in CASES.items() for fault, kind in enumerate([None, *kinds])}


def write_project(folder, kernels, source=KERNELS):
    lines = [f'source = "{source}"', 'shapes = "1 7 1000"']
    for name, keys in kernels.items():
        lines.append(f"[kernel.{name}]")
        lines += [f"{key} = {json.dumps(text)}" for key, text in keys.items()]
    (folder / "benchrvv.toml").write_text("\n".join(lines))


def run_shapes(folder, kernels, options=""):
    """The records of each kernel. A batch stands in for the sweep, which takes longer."""
    for name, keys in kernels.items():
        (folder / name).write_text(keys.get("shapes", "1 7 1000"))
    write_project(folder, {name: {**keys, "cases": f"--custom --batch={name}"}
                           for name, keys in kernels.items()})
    result = run(f"--project {options}", cwd=folder)
    assert result.status < 2, result.stderr
    return {name: [case for case in result.cases if case["kernel"] == name] for name in kernels}


def command(keys, fault=0, source=KERNELS):
    words = [f"--{key}={text}".replace("FAULT", str(fault))
             for key, text in keys.items() if key != "shapes"]
    return shlex.join([f"--source={source}", "--custom", *words])


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    return run_shapes(tmp_path_factory.mktemp("custom"),
                      {name: keys for name, (keys, _) in VARIANTS.items()}, "--vlen=128,512")


@pytest.mark.parametrize("name", VARIANTS)
def test_a_right_kernel_passes_and_each_fault_is_named(records, name):
    failures = {case.get("failure") for case in records[name]} - {None}
    assert failures == {VARIANTS[name][1]} - {None}, [case.get("reason") for case in records[name]]
    assert not any(case["status"] == "skipped" or "unchecked" in case for case in records[name])


def test_a_long_sum_may_be_reordered_but_not_lose_a_term_or_precision(tmp_path):
    names = ["dot_0", "dot_1", "dot_2", "dot_in_float_0", "dot_in_order_0"]
    found = run_shapes(tmp_path, {name: {**VARIANTS[name][0], "shapes": "70001"} for name in names})
    assert [found[name][0]["status"] for name in names] == [
        "passed", "failed", "failed", "passed", "passed"]


REFERENCE_FAULTS = {
    "crashes": ({"ref": "*(volatile int*)8 = 0"}, "in the reference, SIGSEGV"),
    "hangs": ({"ref": "for (volatile int on = 1; on;) {}"}, "in the reference, no answer"),
    "reads_on": ({"ref": "*s = dot_in_double(n + 1, x, y)"},
                 "the reference read just past the end"),
    "writes_on": ({"ref": "s[0] = s[-1] = 1"}, "the reference wrote 4 bytes before the start of s"),
    "changes": ({"ref": "*s = x[0]++"}, "the reference changed an input at byte"),
    "counts": ({"ref": "static int calls; *s = ++calls"}, "not repeatable"),
    "adds": ({"ref": "*s += dot_in_double(n, x, y)"}, "declare that with --inout"),
    "adds_to_one": ({"out": "float s[1], t[1]", "ref": "*s = x[0]; *t += y[0]"}, "reads t[0]"),
    "nan": ({"ref": "*s = sqrtf(-1 - x[0] * x[0])"}, "gives only NaN"),
    "idle": ({"ref": "(void)n"}, "writes none of the outputs"),
    "setup": ({"setup": "x[n] = 0"}, "--setup wrote just past the end of x"),
}


def test_a_faulty_reference_is_blamed(tmp_path):
    kernels = {name: {**VARIANTS["dot_0"][0], **keys, "shapes": "9"}
               for name, (keys, _) in REFERENCE_FAULTS.items()}
    for name, (record,) in run_shapes(tmp_path, kernels, "--timeout=2").items():
        assert record["failure"] == "faulty_reference", name
        assert REFERENCE_FAULTS[name][1] in record["reason"]


def test_a_reference_may_share_helpers_but_not_the_kernels_vector_code(tmp_path):
    found = run_shapes(tmp_path, {
        "wrapped": {**TWICE, "ref": "twice_in_disguise(n, x, y)"},
        "in_halves": {**DOT, "call": "*s = dot(n, x, y, 0)",
                      "ref": "*s = dot(1, x, y, 0) + dot(n - 1, x + 1, y + 1, 0)"},
        "leaves_it_to_the_reference": {**TWICE, "shapes": "15"},
        "shares_a_tail": TWICE})
    for name in ["wrapped", "in_halves"]:
        assert "proves nothing" in found[name][0]["reason"]
    for name in ["leaves_it_to_the_reference", "shares_a_tail"]:
        assert {case["status"] for case in found[name]} == {"passed"}


def test_a_pass_that_zeros_would_get_is_marked(tmp_path):
    found = run_shapes(tmp_path, {
        "wide": {**VARIANTS["dot_0"][0], "accept": "rel:2"},
        "zeros": {**DOT, "call": "*s = 0", "ref": "*s = 0 * x[0]"}})
    for cases in found.values():
        assert {case["unchecked"] for case in cases} == {"zeros would pass for s"}


@pytest.mark.parametrize("keys, words", [
    ({"in": "flaot x[n], y[n]"}, "--in 'flaot x[n]': unknown type name 'flaot'"),
    ({"out": "float s[m]"}, "--out 'float s[m]': use of undeclared identifier 'm'"),
    ({"in": "Pair x[n], y[n]"}, "--in 'Pair x[n]': only numbers can be generated"),
    ({"ref": "*s = dot_in_doubel(n, x, y)"}, "--ref '*s = dot_in_doubel(n, x, y)': call to"),
    ({"in": "float x[n] float y[n]"}, "after x may come 'in LOW:HIGH', 'slack BYTES' or a ';'"),
    ({"in": "float* x"}, "x needs a length"),
    ({"in": "x[n]"}, "'x[n]' is no declaration"),
    ({"in": "float x[n] in 1"}, "the range of x has the form"),
    ({"out": "float x[n]"}, "the name x is taken"),
    ({"out": ""}, "needs something to compare"),
    ({"ref": ""}, "needs a --ref"),
    ({"ref": "*s=dot(n,x,y,0);"}, "proves nothing"),
    ({"sizes": "n=/32"}, "--sizes does not allow n=9"),
    ({"sizes": "m; n"}, "must give m x n"),
])
def test_a_mistake_is_told_in_the_users_words(keys, words):
    message = refusal(command({**DOT, **keys}) + " 9")
    assert words in message
    assert "benchrvv_" not in message and len(message) < 400


def test_a_huge_size_is_refused():
    assert "more than the limit" in refusal(command(DOT) + " 4000000000")


def test_the_advice_passes():
    inexact = {"in": "float x[n]", "out": "float y[n]", "call": each("y[i] = x[i] * 0.333335f"),
               "ref": each("y[i] = x[i] / 3")}
    for keys, bound in [(inexact, "ulp:"), (TO_BYTES, "ties:any")]:
        advice = run(command(keys) + " 500").case["check"]["tightest_accept"]
        assert advice.startswith(bound)
        passing(f"{command(keys)} --accept={advice} 500")


def test_inline_values_and_a_dump(tmp_path):
    keys = {**CASES["rotate"][0], "in": "double c, s; int16_t in[2] in -3:3"}
    result = passing(f"--dump={tmp_path} {command(keys)} x=1,2 y=3 c=2 s=0.5 values-in=-3 3")
    assert result.case["outputs"] == {"x": [3.5, 5.5, 3.5], "y": [5.5, 5, 5.5]}
    assert numpy.load(tmp_path / "0/x.expected.npy").tolist() == [3.5, 5.5, 3.5]
    assert numpy.load(tmp_path / "0/in.npy").tolist() == [-3, -3]


def test_an_inline_nan_is_no_fault_of_the_reference():
    assert passing(f"{command(DOT)} x=nan y=1 3").case["outputs"] == {"s": ["nan"]}


def test_its_help_has_the_options_for_buffers():
    options = re.findall(r"^ +(--\w+)", run("--custom --help").stdout, re.M)
    assert {"--ref", "--in", "--setup"} <= set(options)


def test_a_repro_line_and_a_shrunk_one_fail_alike():
    keys = {**CASES["shorts"][0], "sizes": "n=/3"}
    case = run(f"--shrink {command(keys, 1)} 300").case
    assert case["shrunk"].endswith("--x=-32768 --y=-32768 3")
    for line in [case["repro"], case["shrunk"]]:
        words = line.split(" ", 3 if line.startswith("env ") else 1)[-1]
        assert run(words).case["failure"] == "wrong_value"


def test_the_reference_is_timed_and_modelled_beside_the_kernel():
    rotate = command(CASES["rotate"][0])
    kernel, reference = passing(f"--mode=CP --max-ms-per-prb=5 {rotate} 64").cases
    assert reference["backend"] == "reference"
    assert kernel["time"]["speedup_over_scalar"] == pytest.approx(
        reference["time"]["median_ns"] / kernel["time"]["median_ns"], rel=0.01)
    kernel, reference = passing(f"--mode=M {command(GEMM)} 4x32x16").cases
    assert 0 < 3 * kernel["model"]["cycles"] < reference["model"]["cycles"]


def test_a_revision_is_compared(tmp_path):
    source = shutil.copy(KERNELS, tmp_path / "kernels.c")
    write_project(tmp_path, {"dot": {**VARIANTS["dot_0"][0], "shapes": "512"}}, "kernels.c")
    commit_all(tmp_path)
    delay = '__asm__ volatile(".rept 50; add t0, t0, t0; .endr" ::: "t0");'
    place = "if (fault == 2) left"
    source.write_text(source.read_text().replace(place, delay + place))
    result = run("--project --mode=M --against=main", cwd=tmp_path)
    assert (result.status, result.document["summary"]["slower"]) == (1, 1)


def test_saved_programs_need_no_compiler_and_no_source(tmp_path):
    source = shutil.copy(KERNELS, tmp_path / "kernels.c")
    write_project(tmp_path, {name: VARIANTS[name][0] for name in ["dot_0", "dot_1"]}, "kernels.c")
    passing("--project --mode=I --save-programs=programs 1", cwd=tmp_path)
    source.unlink()
    result = run("--project --programs=programs 100", cwd=tmp_path)
    assert [case["status"] for case in result.cases] == ["passed", "failed"]
    assert "--programs=programs" in result.cases[1]["repro"]
    changed = run("--project --programs=programs --cflags=-O3 100", cwd=tmp_path)
    assert "has no program that was saved with just these options" in changed.cases[0]["reason"]
