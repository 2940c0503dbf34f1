"""What `--against` builds is the revision's code, and never the work tree's."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tool import refusal, run

CLANG = next(filter(shutil.which, (f"clang-{version}" for version in (22, 21, 20, 19))))
RIGHT = "#define APPLY __builtin_fabsf\n"
WRONG = "#define APPLY -\n"
LOOP = "void f(long n, const float* x, float* y) { while (n--) y[n] = APPLY(x[n]); }\n"
CASE = "--call='f(n, src, dst)' --eltwise alg=abs 37"
USUAL = "--source=src/k.c --cflags=-Iinclude"


def git(*words):
    settings = ["user.name=test", "user.email=test@example.invalid", "protocol.file.allow=always"]
    options = [word for setting in settings for word in ("-c", setting)]
    subprocess.run(["git", *options, *map(str, words)], check=True, capture_output=True)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def commit(folder="."):
    git("-C", folder, "add", "--all")
    git("-C", folder, "commit", "--message=Change")


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    folder = tmp_path / "library"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    git("init", "--initial-branch=main")
    write(".gitignore", "build/\n")
    write("include/apply.h", RIGHT)
    write("src/k.c", "#include <apply.h>\n" + LOOP)
    commit()
    return folder


def against(options=USUAL, revision="main", **settings):
    """The verdict on the change, or why the revision cannot be built."""
    result = run(f"{options} --mode=M --against={revision} {CASE}", **settings)
    assert result.stdout, result.stderr
    errors = result.document["run"]["against"].get("unbuildable")
    return "".join(errors.values()) if errors else result.case["against"]["verdict"]


@pytest.mark.parametrize("options", [
    "--source={0}/src/k.c --cflags=-I{0}/include",
    "--source=../library/src/k.c --cflags='-isystem {0}/include'",
    "--source=src/k.c --cflags=-I{0}/../alias/include",
    "--source=src/k.c --cflags=-Iabsolute",
    "--source=src/k.c --cflags=-Iuntracked",
    "--source=src/k.c --compile-commands=build/compile_commands.json",
])
def test_every_way_to_name_a_header_leads_into_the_revision(library, options):
    Path("../alias").symlink_to(library)
    Path("absolute").symlink_to(library / "include")
    commit()
    Path("untracked").symlink_to("include")
    write("build/compile_commands.json", json.dumps([
        {"directory": f"{library}/build", "file": "../src/k.c", "command": "cc -I../include"}]))
    write("include/apply.h", WRONG)
    assert against(options.format(library)) == "newly_failing"


def test_a_changed_file_of_the_work_tree_is_never_read(library):
    write("build/apply.h", f'#include "{library}/include/apply.h"\n')
    options = "--source=src/k.c --cflags='-isystem build'"
    assert against(options) == "unchanged"
    write("include/apply.h", WRONG)
    assert f"reads {library}/include/apply.h from the work tree" in against(options)


def test_a_kernel_in_a_prebuilt_archive_is_not_compared_with_itself():
    write("src/k.h", "void f(long, const float*, float*);\n")
    commit()
    Path("build").mkdir()
    subprocess.run([CLANG, "--target=riscv64-linux-gnu", "-Iinclude", "-c", "src/k.c",
                    "-obuild/k.o"], check=True)
    subprocess.run(["ar", "rcs", "build/libk.a", "build/k.o"], check=True)
    for options in "--source=src/k.h,build/k.o", "--source=src/k.h --cflags='-Lbuild -lk'":
        assert "was not built from the revision" in against(options)


def test_untracked_headers_serve_both_builds_and_attributes_change_nothing():
    write("src/k.c", '#include "config.h"\n#include <version.h>\n#include <apply.h>\n' + LOOP
          + '_Static_assert(sizeof "$Format:%H$" == 12, "");\n')
    write(".gitattributes", "include export-ignore\nsrc/k.c export-subst\n")
    commit()
    write("src/config.h", "")
    write("build/version.h", "")
    write("include/apply.h", WRONG)
    assert against("--source=src/k.c --cflags='-Iinclude -Ibuild'") == "newly_failing"


def test_a_moved_header_does_not_hide_the_old_one():
    Path("include/apply.h").unlink()
    write("src/apply.h", WRONG)
    assert against("--source=src/k.c --cflags='-Isrc -Iinclude'") == "newly_failing"


def test_a_new_file_fails_only_the_calls_that_need_it():
    write("src/new.c", "int unrelated;\n")
    assert against("--source=src/k.c,src/new.c --cflags=-Iinclude") == "unchanged"
    write("src/new.c", RIGHT + LOOP)
    assert against("--source=src/new.c") == "the revision has no file src/new.c"


def test_a_submodule_is_taken_at_the_revisions_commit(tmp_path):
    git("init", tmp_path / "other")
    write(tmp_path / "other/apply.h", RIGHT)
    commit(tmp_path / "other")
    git("submodule", "add", tmp_path / "other", "vendor")
    commit()
    write("vendor/apply.h", WRONG)
    commit("vendor")
    assert against("--source=src/k.c --cflags=-Ivendor") == "newly_failing"


def test_a_new_subfolder_of_a_linked_work_tree_and_nothing_is_written(library, tmp_path):
    def snapshot():
        paths = [*library.rglob("*"), *(tmp_path / "linked").rglob("*")]
        return {path: path.stat().st_mtime_ns for path in paths}

    git("worktree", "add", tmp_path / "linked")
    write(tmp_path / "linked/include/apply.h", WRONG)
    (tmp_path / "linked/bench").mkdir()
    before = snapshot()
    options = "--source=../src/k.c --cflags=-I../include"
    assert against(options, cwd=tmp_path / "linked/bench") == "newly_failing"
    assert snapshot() == before


def test_runs_share_an_export_even_in_the_work_tree_and_old_ones_go(library, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(library / "cache"))
    exports = library / "cache/benchrvv/revisions"
    for age in range(5):
        write(exports / f"old{age}/file", "")
        os.utime(exports / f"old{age}", (1000 - age, 1000 - age))
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(against, [USUAL] * 2)) == ["unchanged"] * 2
    assert against() == "unchanged"
    names = {path.name for path in exports.iterdir()}
    assert len([name for name in names if not name.startswith("old")]) == 1
    assert "old0" in names and "old3" not in names


def test_what_stands_in_the_way_is_named(library, tmp_path):
    def message(revision, **settings):
        return refusal(f"{USUAL} --mode=M --against={revision} {CASE}", **settings)

    assert "no revision '--all'" in message("--all")
    assert "needs git" in message("main", env={"PATH": "/nowhere"})
    git("branch", "old")
    write("include/apply.h", WRONG)
    commit()
    git("clone", f"file://{library}", tmp_path / "whole")
    assert "Did you mean origin/old?" in message("old", cwd=tmp_path / "whole")
    git("clone", "--depth=1", f"file://{library}", tmp_path / "shallow")
    assert "git fetch --depth=1" in message("HEAD~", cwd=tmp_path / "shallow")
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "--filter=blob:none", f"file://{library}", tmp_path / "partial")
    assert "without --filter" in message("HEAD~", cwd=tmp_path / "partial")
    shutil.rmtree(".git")
    assert "needs a git repository" in message("main")
