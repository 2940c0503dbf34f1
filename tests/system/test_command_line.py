"""The grammar of the command line and of batch files, seen through --mode=L."""

import shlex
import subprocess

import pytest

from tool import DRIVERS, PROGRAM, SOURCE, passing, refusal, run

RELU = "--eltwise --alg=relu --alpha=0 --beta=0"


def listed(command, **settings):
    return [case["case"] for case in passing("--mode=L " + command, **settings).cases]


def test_lists_expand_in_a_fixed_order_however_they_are_typed():
    assert listed("--binary inplace=1,0 alg=mul,mul,add ddt=f32 4:4 2:1") == [
        f"--binary {options}{shapes}"
        for shapes in ["4:4", "2:1"]
        for options in ["--alg=mul --inplace=true ", "--alg=mul "] * 2 + ["--inplace=true ", ""]
    ]


def test_an_empty_value_is_the_default_and_an_empty_element_is_none():
    assert listed("--bnorm dt=f16 flags=,HG ic2 dt= flags= ic3") == [
        "--bnorm --dt=f16 ic2",
        "--bnorm --dt=f16 --flags=GH ic2",
        "--bnorm ic3",
    ]


def test_reset_and_a_drivers_name_restore_the_defaults():
    assert listed("--binary alg=mul 1:1 --reset 2:2 alg=sub 3:3 --binary 4:4")[1::2] == [
        "--binary 2:2",
        "--binary 4:4",
    ]


def test_filters_from_the_command_line_reach_the_shipped_batches():
    assert listed("--skip-impl=ref 'match=--dt=s8 .*ic9' --batch=smoke") == [
        f"--bnorm --dir=FWD_I --dt=s8 --flags=GCH {post_op}--skip-impl=ref ic9ih5"
        for post_op in ["", "--attr-post-ops=relu "]
    ]


def test_expected_failures_are_known_by_their_problem(tmp_path):
    (tmp_path / "known").write_text(
        "benchrvv --vlen=128 --eltwise --impl=x --alg=RELU 4_nold\nbenchrvv --vlen=512 --binary 4:4"
    )
    cases = run("expect-fail=known --eltwise alg=relu,abs 4_nnew --binary 4:4", cwd=tmp_path).cases
    assert ["expected_failure" in case for case in cases] == [True, False, True]


def test_match_filters_each_case_and_the_rest_are_numbered_without_gaps():
    cases = passing("--mode=L --eltwise alg=relu,tanh,abs 'match=[hs] .*_nb$' 8_na 8_nb").cases
    assert [(case["index"], case["parameters"]["alg"]) for case in cases] == [
        (0, "tanh"),
        (1, "abs"),
    ]


def test_each_repeat_has_its_own_index():
    cases = passing("--mode=L --binary 1:1 2:2 --repeats-per-prb=2").cases
    assert [(case["index"], case["elements"]) for case in cases] == [(0, 1), (1, 1), (2, 2), (3, 2)]


@pytest.mark.parametrize("driver, descriptor, count", [
    ("eltwise", "4", 28), ("binary", "4:4", 13), ("matrix", "4x4", 41),
])
def test_all_is_every_algorithm_and_the_help_lists_each(driver, descriptor, count):
    cases = passing(f"--mode=L --{driver} alg=all {descriptor}").cases
    algorithms = {case["parameters"]["alg"] for case in cases}
    assert len(algorithms) == count
    assert algorithms <= set(passing(f"--{driver} --help").stdout.replace(",", " ").split())


@pytest.mark.parametrize("driver", DRIVERS)
def test_the_example_in_the_help_is_accepted(driver):
    example = passing(f"--help --{driver}").stdout.split("Example:\n  benchrvv ")[1]
    assert listed(example.splitlines()[0])[0].startswith("--" + driver)


def test_ranges_double_together_and_end_on_their_last_size():
    assert listed("--binary 3x4..20:1x4..20") == [f"--binary 3x{n}:1x{n}" for n in (4, 8, 16, 20)]
    assert listed("--bnorm ic2..4iw5n1..2") == ["--bnorm ic2iw5n1..2", "--bnorm ic4iw5n1..2"]


def test_an_option_goes_only_to_the_cases_that_have_it():
    assert listed("--matrix alg=add,add_ld ld=5,6 4x2") == [
        "--matrix --alg=add 4x2",
        "--matrix --alg=add_ld --ld=5 4x2",
        "--matrix --alg=add_ld --ld=6 4x2",
    ]
    assert listed("--binary alg=add,select cond=1,0 4:4") == [
        "--binary 4:4",
        "--binary --alg=select --cond=1,0 4:4",
    ]


def test_a_case_is_safe_to_paste_into_a_shell():
    (line,) = listed("--eltwise " + shlex.quote("4_n\"a*&b\" it's $x"))
    assert listed(line) == [line]
    assert shlex.split(line)[-1] == "4_n\"a*&b\" it's $x"


def test_benchdnns_global_options_are_accepted():
    assert listed(
        "__REPRO: --engine=cpu:0 -v1 --mode-modifier=M --allow-enum-tags-only=false --fast-ref=0 "
        "--execution-mode=direct --cpu-isa-hints=none --num-streams=1 --attr-same-pd-check=true "
        "--eltwise --attr-rounding-mode= --attr-zero-points= --ctx-exe=auto 4"
    ) == [f"{RELU} 4"]


def test_state_flows_into_a_batch_file_and_out_again(tmp_path):
    (tmp_path / "inner").write_text("1:1 --ddt=s8")
    assert listed("--binary alg=mul --batch=inner 2:2", cwd=tmp_path) == [
        "--binary --alg=mul 1:1",
        "--binary --ddt=s8 --alg=mul 2:2",
    ]


CLEAN = """# A comment with --options, 'quotes' and a backslash \\
--binary --alg=mul, \\
    # between the parts of one token
    sub,\\
    div 1:1_n"a#b" # 2:2
--bnorm ic3
"""


@pytest.mark.parametrize("content", [
    CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"), CLEAN.replace(" ", "\t"),
    "\ufeff" + CLEAN, CLEAN.replace("\n", "  \n\n"), CLEAN.rstrip(),
])
def test_batch_files_read_alike_however_they_are_saved(tmp_path, content):
    (tmp_path / "batch").write_bytes(content.encode())
    assert listed("--batch=batch", cwd=tmp_path) == [
        *(f"--binary --alg={name} '1:1_n\"a#b\"'" for name in ["mul", "sub", "div"]),
        "--bnorm ic3",
    ]


def test_lines_pasted_from_logs_are_a_batch_file(tmp_path):
    (tmp_path / "log").write_text(
        "7:FAILED (errors:1 total:4) (1 ms) __REPRO: --binary --impl=x --ddt=s8 4:4\n"
        "  repro: env A=b build/bin/benchrvv --vlen=256 --binary '2:2_nit'\\''s a'\n"
    )
    assert [shlex.split(line) for line in listed("--batch=log", cwd=tmp_path)] == [
        ["--binary", "--ddt=s8", "--impl=x", "4:4"],
        ["--binary", "2:2_nit's a"],
    ]


def test_a_batch_is_found_beside_its_includer_then_here_then_where_earlier_ones_were(tmp_path):
    (tmp_path / "sub").mkdir()
    files = {"sub/outer": "batch=both batch=here", "sub/both": "1", "both": "9", "here": "2",
             "sub/later": "3"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert listed("--eltwise batch=sub/outer batch=later", cwd=tmp_path) == [
        f"{RELU} {size}" for size in (1, 2, 3)
    ]


def test_shipped_batches_are_found_from_anywhere(tmp_path):
    (tmp_path / "smoke").mkdir()
    one_by_one = listed(" ".join(f"--{driver} --batch=smoke" for driver in DRIVERS), cwd=tmp_path)
    assert {line.split()[0] for line in one_by_one} == {"--" + driver for driver in DRIVERS}
    assert listed("--batch=smoke", cwd=tmp_path) == one_by_one


def test_a_driver_that_a_file_leaves_behind_does_not_narrow_a_shipped_batch(tmp_path):
    (tmp_path / "mine").write_text("--binary 4:4")
    smoke = listed("--batch=smoke")
    assert listed("--batch=mine --batch=smoke --batch=smoke", cwd=tmp_path)[1:] == smoke * 2
    assert listed("--bnorm --batch=mine --batch=smoke", cwd=tmp_path)[1:] == [
        line for line in smoke if line.startswith("--bnorm")
    ]


def test_backends_and_vlens_that_are_named_twice_add_up():
    cases = passing("--backend=rvv --vlen=128 --backend=scalar --vlen=512,128 --eltwise 8").cases
    assert [(case["backend"], case["vlen"]) for case in cases] == [
        (backend, vlen) for backend in ("rvv", "scalar") for vlen in (128, 512)
    ]


def test_the_repro_lines_of_a_run_are_a_batch_for_all_of_its_targets(tmp_path):
    def targets(result):
        return {(case["backend"], case["vlen"]) for case in result.cases}

    first = run("--timeout=1e-6 --backend=rvv,scalar --vlen=128,256 --eltwise alg=tanh 999999")
    (tmp_path / "again").write_text("\n".join(case["repro"] for case in first.cases))
    assert targets(run("--batch=again", cwd=tmp_path)) == targets(first)


def test_a_filter_that_replaces_another_is_reported():
    warning = passing("--mode=L --match=tanh --match=relu --eltwise 4").stderr
    assert "'--match=tanh': it has no effect" in warning


@pytest.mark.parametrize("first, second", [("dt=s8", "dt=u8"), ("accept=ulp:1", "accept=abs:1")])
def test_an_argument_that_replaces_an_unused_one_is_reported(first, second):
    warning = passing(f"--mode=L --eltwise {first} {second} 4").stderr
    assert f"'{first}': it has no effect: '{second}' replaces it" in warning
    assert "warning" not in passing(f"--mode=L --eltwise {first} 4 {second} 4").stderr


def test_a_batch_can_come_from_a_pipe():
    process = subprocess.run(
        [PROGRAM, "--mode=L", "--format=text", "--batch=/dev/stdin"],
        input="--binary 3:3", capture_output=True, text=True, check=True,
    )
    assert "--binary 3:3" in process.stdout


def test_an_empty_batch_is_no_success(tmp_path):
    (tmp_path / "empty").write_text("# nothing\n")
    assert run("--mode=L --batch=empty", cwd=tmp_path).status == 1


def test_options_that_a_file_undoes_are_reported(tmp_path):
    (tmp_path / "test").write_text("--reset 4 --dt=s8")
    assert "'--reset' (test:1) undoes it" in refusal("--eltwise dt=u8 --batch=test", cwd=tmp_path)
    warnings = passing("--mode=L --eltwise --skip-impl=ref --batch=test", cwd=tmp_path).stderr
    assert "warning: command line: '--skip-impl=ref': it has no effect" in warnings
    assert "warning: test:1: '--dt=s8': it has no effect" in warnings


@pytest.mark.parametrize("line, word, expected", [
    ("benchrvv --elt", "--elt", ["--eltwise"]),
    ("benchrvv compa", "compa", ["compare"]),
    ("benchrvv compare --thr", "--thr", ["--threshold"]),
    ("benchrvv compare --format=m", "m", ["markdown"]),
    ("benchrvv --batch=perf/s", "perf/s", ["perf/suite"]),
    ("benchrvv --eltwise --al", "--al", ["--alg=", "--alpha="]),
    ("benchrvv --eltwise alg=relu,hard", "relu,hard", ["relu,hardsigmoid", "relu,hardswish"]),
    ("benchrvv --eltwise --binary --alg=m", "m", ["mul", "min", "max"]),
    ("benchrvv --binary --sdt=s8:", "", ["s8"]),
    ("benchrvv --batch=s", "s", ["smoke", "shapes"]),
])
def test_bash_completion(tmp_path, line, word, expected):
    (tmp_path / "shapes").touch()
    script = """source "$0"; COMP_LINE=$2 COMP_POINT=${#2}; read -ra COMP_WORDS <<<"$2"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _benchrvv "$1" "$3"; echo "${COMPREPLY[@]}" """
    process = subprocess.run(
        ["bash", "-c", script, SOURCE / "completion" / "benchrvv", PROGRAM, line, word],
        capture_output=True, text=True, check=True, cwd=tmp_path,
    )
    assert process.stdout.split() == expected


@pytest.mark.parametrize("line", [
    "--mode=C -v1 --engine=cpu --eltwise --impl=jit:rvv --alg=relu --alpha=0 --beta=0 '9_n\"a:0\"'",
    "--allow-enum-tags-only=false --binary --impl=ref:any --stag=acbd:abcd 2x3x1x4:1x1x1x1",
    *(f"--mode={mode} --bnorm --impl=ncsp_bnorm:any --flags=CH ic3ih2" for mode in "IRBFS"),
])
def test_a_line_from_a_benchdnn_log_runs(line):
    assert passing(line).case["status"] == "passed"
