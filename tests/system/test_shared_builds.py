"""Many kernels from few files: what they share, and that none harms another."""

import json
import shutil
from pathlib import Path

import pytest
from tool import passing, refusal, run

CLANG = next(filter(shutil.which, (f"clang-{version}" for version in (22, 21, 20, 19))))
GCC = "riscv64-linux-gnu-gcc"
ONE = "--vlen=128 37"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "a library").mkdir()
    monkeypatch.chdir(tmp_path / "a library")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def kernel(name, value="__builtin_fabsf(x[n])", linkage="static"):
    head = f"{linkage} void {name}(long n, const float* x, float* y)"
    return f"{head} {{ while (n--) y[n] = {value}; }}\n"


def project(sources, calls, name="benchrvv.toml", top=""):
    """`calls` has each kernel's statement by its name."""
    tables = "".join(f"[kernel.{key}]\ncall = {json.dumps(call)}\n" for key, call in calls.items())
    write(name, f'source = {json.dumps(sources)}\ncases = "--eltwise alg=abs"\n{top}\n{tables}')


def plain(*names):
    return {name: f"{name}(n, src, dst)" for name in names}


def verdicts(options=""):
    return {case["kernel"]: case["status"] for case in run(f"--project {options} {ONE}").cases}


def logged_commands():
    """Makes `./cc` a compiler that notes its commands, each with the files that its input includes,
    and gives a function that reads them."""
    write("cc", f"""#!/bin/sh
        case " $* " in *" - "*) text=$(cat) ;; esac
        echo "$@" $(printf '%s\\n' "$text" | sed -n 's/^#include "\\(.*\\)"/\\1/p') >> commands
        printf '%s\\n' "$text" | {CLANG} "$@"
        """)
    Path("cc").chmod(0o755)
    return lambda: [line.split() for line in Path("commands").read_text().splitlines()]


@pytest.mark.parametrize("linkage, ending", [("static", "c"), ("", "c"), ("inline", "cpp")])
def test_a_shared_file_is_compiled_once(linkage, ending):
    names = {f"{letter}.{ending}": [f"{letter}{index}" for index in range(4)] for letter in "ab"}
    for file, kernels in names.items():
        write(file, "".join(
            kernel(name, "-x[n]" if name == "b2" else "__builtin_fabsf(x[n])", linkage)
            for name in kernels))
    write("table.c", "int table[4];")
    project([*names, "table.c"], plain(*sum(names.values(), [])), top='compiler = "./cc"')
    commands = logged_commands()
    found = verdicts()
    assert found.pop("b2") == "failed" and list(found.values()) == ["passed"] * 7
    for file in [*names, "table.c"]:
        assert sum(file in command for command in commands()) == 1


def test_several_calls_of_plain_source_share_a_build():
    write("k.c", kernel("right") + kernel("wrong", "-x[n]"))
    commands = logged_commands()
    result = run("--source=k.c --compiler=./cc --call='wrong(n, src, dst)' "
                 "--call='right(n, src, dst)' --eltwise alg=abs 37")
    assert [case["status"] for case in result.cases] == ["failed", "passed"]
    assert sum("k.c" in command for command in commands()) == 1


@pytest.mark.parametrize("compiler", [CLANG, GCC])
def test_each_kind_of_mistake_fails_alone(compiler):
    if not shutil.which(compiler):
        pytest.skip("needs a GCC for riscv64")
    write("k.c", "float absent(float);\n" + kernel("good") + kernel("unlinked", "absent(x[n])")
          + kernel("also_good") + kernel("unassembled", '({ __asm__("nonsense"); x[n]; })'))
    mistakes = {"unclosed": "{ good(n, src, dst)", "mistyped": "goood(n, src, dst)",
                "too_few": "good(n, src)"}
    project(["k.c"], {**mistakes, **plain("unlinked", "good", "unassembled", "also_good")})
    result = run(f"--project --compiler={compiler} {ONE}")
    passed = {case["kernel"] for case in result.cases if case["status"] == "passed"}
    assert (result.status, passed, len(result.cases)) == (1, {"good", "also_good"}, 7)
    causes = {"mistyped": "goood", "too_few": "too few", "unlinked": "absent",
              "unassembled": "nonsense"}
    for case in result.cases:
        named = {name for name, cause in causes.items() if cause in case.get("reason", "")}
        assert named == {case["kernel"]} & set(causes)


def test_two_files_may_have_static_functions_of_one_name():
    for name, value in ("right", "__builtin_fabsf(x)"), ("wrong", "-x"):
        write(f"{name}.c", f"static float apply(float x) {{ return {value}; }}\n"
              + kernel(name, "apply(x[n])", ""))
    project(["right.c", "wrong.c"], plain("right", "wrong"))
    assert verdicts() == {"right": "passed", "wrong": "failed"}


def test_two_calls_may_declare_one_function_differently():
    write("k.S", ".globl f\nf: flw ft0, (a1)\nfabs.s ft0, ft0\nfsw ft0, (a2)\naddi a1, a1, 4\n"
          "addi a2, a2, 4\naddi a0, a0, -1\nbnez a0, f\nret\n")
    project(["k.S"], {"three": "f(n, src, dst)", "four": "f(n, src, dst, 0.5f)"})
    assert verdicts() == {"three": "passed", "four": "passed"}


def test_a_kernel_costs_the_same_alone_as_beside_others():
    # It is too long to be inlined twice, and with one caller its `steps` is a constant.
    terms = "".join(f"if (steps > {index}) x = x * x + {index}.5f;" for index in range(60))
    write("k.c", f"static float slow(float x, int steps) {{ {terms} return x; }}\n"
          + kernel("first", "slow(x[n], 0) < 0 ? -x[n] : __builtin_fabsf(x[n])")
          + kernel("second", "(slow(x[n], n) == 77) + __builtin_fabsf(x[n])")
          + kernel("third", "(slow(x[n], n + 1) == 77) + __builtin_fabsf(x[n])"))
    project(["k.c"], plain("first", "second", "third"))

    def cycles(options=""):
        cases = passing(f"--project --mode=M {options} 64").cases
        return {case["kernel"]: case["model"]["cycles"] for case in cases}

    together = cycles()
    assert len(together) == 3
    for name, cost in together.items():
        assert cycles(f"--kernel={name}") == {name: cost}


def test_places_open_from_the_folder_of_the_user():
    write("sub/include/k.h", "#ifdef __riscv_zvbb\n#endif\n#warning mind this\n")
    write("sub/k.c", '#include "k.h"\n' + kernel("f"))
    project(["k.c"], plain("f"), "sub/benchrvv.toml", 'cflags = "-Iinclude"')
    said = passing(f"--project=sub/benchrvv.toml {ONE}").stderr
    assert "sub/include/k.h:3:" in said and "sub/include/k.h:1 tests __riscv_zvbb" in said


HOST_FLAGS = ["-march=skylake", "-mavx2", "-O0", "-o", "k.o", "-c"]
PORTABLE_FLAGS = ["-I../include", "-isystem", "../system", "-iquote../quoted", "-idirafter",
                  "../late", "-include", "../first.h", "-DAPPLY(x)=__builtin_fabsf( x )", "-D",
                  "GONE", "-UGONE", "-std=gnu99"]
CHECKS = """#include <a.h>
#include <b.h>
#include "c.h"
#include <d.h>
#if !defined(FIRST) || defined(GONE) || __STDC_VERSION__ != 199901 || !defined(__OPTIMIZE__)
#error the flags are wrong
#endif
"""
WITH_COMMANDS = "--compile-commands=build/compile_commands.json --call='f(n, src, dst)'"
ABS = "--eltwise alg=abs 37"


@pytest.fixture(params=["command", "arguments"])
def database(request):
    for name in "include/a.h", "system/b.h", "quoted/c.h", "late/d.h":
        write(name, "")
    write("first.h", "#define FIRST\n")

    def entry(file, flags):
        words = ["cc", *flags, *HOST_FLAGS, file]
        line = " ".join(f'"{word}"' for word in words)
        return {"directory": str(Path("build").absolute()), "file": file,
                request.param: line if request.param == "command" else words}

    write("build/compile_commands.json", json.dumps([
        entry("../tools/other.c", ["-DAPPLY(x)=-x"]), entry("../src/k.c", PORTABLE_FLAGS)]))


@pytest.mark.parametrize("source", ["src/k.c", "src/neighbour.h"])
def test_compile_commands_give_include_paths_and_macros(database, source):
    write(source, CHECKS + kernel("f", "APPLY(x[n])"))
    command = f"--source={source} {WITH_COMMANDS}"
    assert passing(f"{command} {ABS}").case["status"] == "passed"
    assert "--compile-commands=build/" in run(f"{command} --eltwise alg=square 37").case["repro"]


def test_each_source_has_its_own_entry_and_the_users_flags_come_last(database):
    write("tools/other.c", "float negated(float x) { return APPLY(x); }\n")
    write("tools/api.h", "float negated(float);\n")
    write("src/k.c", CHECKS + kernel("f", "APPLY(x[n]) * negated(-1)"))
    command = f"--source=tools/api.h,src/k.c,tools/other.c {WITH_COMMANDS}"
    assert run(f"{command} {ABS}").case["status"] == "passed"
    assert "the flags are wrong" in refusal(f"{command} --cflags=-DGONE {ABS}")


def test_sources_in_one_unit_keep_their_own_values_of_a_macro():
    for name, sign in ("first", "+"), ("second", "-"):
        write(f"{name}.c", f"float NAME(float x) {{ return {sign}x; }}\n")
    write("compile_commands.json", json.dumps([
        {"directory": ".", "file": f"{file}.c", "command": f"cc -DNAME={function} -c {file}.c"}
        for file, function in [("first", "same"), ("second", "opposite")]]))
    passing("--source=first.c,second.c --compile-commands=compile_commands.json "
            "--call='*dst = same(*src) * opposite(-*src)' --eltwise alg=square 1")


@pytest.mark.parametrize("text, message", [
    (None, "is not a file"),
    ('[\n{"file": }]', "is not JSON: parse error at line 2"),
    ("{}", "has no list of commands"),
    ('[{"directory": ".", "file": "k.c", "command": "cc"}, {"file": "k.c"}]', "in entry 2"),
])
def test_a_bad_file_of_compile_commands_is_named(text, message):
    write("k.c", kernel("f"))
    if text:
        write("build/compile_commands.json", text)
    said = refusal(f"--source=k.c {WITH_COMMANDS} {ABS}")
    assert "build/compile_commands.json" in said and message in said
