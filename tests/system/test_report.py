"""`benchrvv report`, in a real browser."""

import json
import re

import pytest
from browser import Browser
from stored import AWKWARD_NAME, BOARD, SCHEMA_1, modelled, of_kernel, record, samples, save, timed
from tool import passing, run


@pytest.fixture(scope="module")
def browser():
    started = Browser()
    yield started
    errors = [entry for entry in started.driver.get_log("browser") if entry["level"] == "SEVERE"]
    started.driver.quit()
    assert errors == []


@pytest.fixture
def report(tmp_path, browser):
    """Each run is a file, the text of one, its records, or a pair of them and its settings."""

    def report(*runs, width=1280):
        files = [tmp_path / f"{index}.json" for index in range(len(runs))]
        for file, each in zip(files, runs):
            if isinstance(each, (list, tuple)):
                records, settings = each if isinstance(each, tuple) else (each, {})
                save(file, records, **settings)
            else:
                file.write_text(each if isinstance(each, str) else each.read_text())
        passing(f"report {' '.join(file.name for file in files)} -o page.html", cwd=tmp_path)
        return browser.open(tmp_path / "page.html", width)

    return report


@pytest.fixture
def two_backends():
    def cases(cycles):
        ours = [modelled(size, cycles * size) for size in range(1, 151)]
        return ours + [modelled(size, 100 * size, backend="scalar") for size in range(1, 151)]

    failure = record(0, "failed", case=AWKWARD_NAME, reason=AWKWARD_NAME, repro=AWKWARD_NAME)
    return cases(50), ([*cases(25), failure], {"command": AWKWARD_NAME})


def sizes(page):
    return [int(row["Case"].split()[-1]) for row in page.table()]


def test_the_page_loads_nothing_and_names_stay_text(report, two_backends, tmp_path):
    page = report(*two_backends)
    markup = (tmp_path / "page.html").read_text()
    assert not re.search(r"<(link|img|iframe)|<script[^>]* src|url\(|@import", markup)
    assert markup.count("</script>") == markup.count("<script") == 2
    assert page.texts("img") == [] and page.texts("#failures pre") == [AWKWARD_NAME]


def test_failures_come_first_and_speed_ups_are_over_runs_or_backends(report, two_backends):
    page = report(*two_backends)
    rows = page.table()
    assert len(rows) == 200 and rows[0]["Status"] == "failed"
    assert (rows[1]["Modelled cycles"], rows[1]["Speed-up"]) == ("25", "2.00×")
    page.find("#baseline option[value=scalar]").click()
    assert page.table()[1]["Speed-up"] == "4.00×"


def test_the_table_sorts(report):
    page = report([modelled(size, 100) for size in (20, 3, 100)])
    for expected in ([3, 20, 100], [100, 20, 3]):
        page.click("Elements")
        assert sizes(page) == expected


def test_a_regression_at_a_middle_commit_of_a_boards_runs(report, tmp_path):
    def board(commit, factor):
        document = json.loads(BOARD.read_text())
        document["run"]["machine"]["commit"] = commit
        time = document["cases"][0]["time"]
        for name in {"samples_ns", "samples_cycles"} & set(time):
            time[name] = samples(1000 * factor)
        time["median_ns"], time["disturbance"] = 1000 * factor, 1
        return json.dumps(document)

    page = report(board("aaa111", 1), board("bbb222", 1.4), board("ccc333", 1.4))
    (change,) = page.table("#changes")
    assert [change[title] for title in ("Verdict", "Change", "At", "Since")] == [
        "slower", "+40.0%", "bbb222", "aaa111"]
    assert page.texts("#headline .failed") == ["1 slower"]
    assert [row["Speed-up"] for row in page.table()][:2] == ["0.71×", "1.00×"]
    assert {"aaa111", "bbb222", "ccc333"} <= set(page.texts("#trend text"))
    compared = run("compare 0.json 1.json 2.json --format=json", cwd=tmp_path).case
    assert (compared["at"], compared["case"]) == ("bbb222", change["Case"])


def test_a_file_of_the_first_release_opens(report):
    assert len(report(SCHEMA_1).table()) == len(json.loads(SCHEMA_1.read_text())["cases"])


def test_mode_a_shows_the_worst_error_its_input_and_the_histogram(report):
    result = passing("--mode=A --points=4096 --eltwise alg=exp,tanh")
    rows = report(result.stdout).table("#accuracy")
    for row, case in zip(rows, result.cases, strict=True):
        accuracy = case["accuracy"]
        assert float(row["Worst ulp"]) == pytest.approx(accuracy["worst"]["ulp"], rel=0.01)
        assert float(row["At input"]) == accuracy["worst"]["input"]
        assert row["Inputs by error in ulp"].startswith(f"≤ 0.5{accuracy['histogram']['0.5']:,}")


@pytest.mark.parametrize("failing, later, cause", [
    ({"threads": 3}, {"threads": 1}, "another --threads"),
    ({"tolerance": "strict"}, {"tolerance": "benchdnn"}, "another --tolerance"),
    ({"mode": "C"}, {"mode": "P"}, "not checked again"),
])
def test_a_failure_stands_until_it_is_run_again_alike(report, failing, later, cause):
    runs = [([record(1, "failed")], failing), ([record(1)], later)]
    page = report(*runs)
    assert page.texts("#headline span") == ["1 failed"] and cause in page.texts(".reason")[0]
    assert report(*runs, ([record(1)], failing)).texts("#headline span") == ["1 passed"]


def test_a_cold_call_is_not_held_against_a_median(report):
    assert "Speed-up" not in report([timed(2, [9000])], [timed(2, samples(1000))]).table()[0]


def test_missing_shards_and_interrupted_runs_are_marked(report):
    shards = [([record(index)], {"shard": {"index": index, "count": 4}}) for index in (1, 2, 3, 4)]
    assert report(*shards).texts("#headline span") == ["4 passed"]
    page = report(*shards[:3])
    assert page.texts("#headline span") == ["incomplete", "3 passed"]
    assert page.texts("#notes li") == ["0.json, 1.json, 2.json are only shards 1,2,3/4"]

    stopped = {"schema": 1, "run": {}, "cases": [record(1)],
               "summary": {"cases": 1, "interrupted": True}}
    page = report(json.dumps(stopped), [record(1)])
    assert page.texts("#headline .incomplete") == ["incomplete"]
    assert page.texts("#notes li") == ["0.json is of a run that stopped early"]


@pytest.mark.parametrize("settings", [{"machine": {"host_cpu": "K3"}}, {"cold_cache": True}])
def test_the_notes_are_those_of_compare(report, tmp_path, settings):
    page = report([timed(1, samples(2000))], ([timed(1, samples(1000))], settings))
    notes = run("compare 0.json 1.json --format=json", cwd=tmp_path).document["notes"]
    assert page.texts("#notes li") == notes and "differs" in notes[0]


def test_cycles_of_two_models_give_no_speed_up(report):
    other = modelled(1, 50)
    other["model"].update(source="measured", version="1")
    page = report([modelled(1, 100)], [other])
    assert "Speed-up" not in page.table()[0] and "different models" in page.texts("#notes li")[0]


def test_the_filter_takes_whole_words_and_defaults(report):
    page = report(passing(
        "--binary 1:1 alg=mul sdt=s8:s8 ddt=s8 2:2 "
        "--eltwise dt=f16 alg=elu 3 alg=relu 4 dt=bf16 alg=gelu_erf 5 inplace=true 6").stdout)
    for words, expected in {
        "f32": [1], "add": [1], "F16": [3, 4], "elu": [3], "gelu !inplace": [5], "--alg=relu": [4],
        "alg=add": [1], "bf": [5, 6], "u8": [],
    }.items():
        page.filter(words)
        assert [int(row["Case"][-1]) for row in page.table()] == expected, words


@pytest.mark.parametrize("lines", [
    [{"options": f"--dt={name} "} for name in ("f32", "f16", "s8")],
    [{"backend": name, "vlen": vlen} for name in ("rvv", "mine") for vlen in (128, 256, 512, 1024)],
], ids=["types", "backends and VLENs"])
def test_lines_can_be_told_apart(report, lines):
    page = report([
        timed(size, samples(100 * (1 + index)), case=f"--eltwise {line.get('options', '')}{size}",
              **{name: value for name, value in line.items() if name != "options"})
        for index, line in enumerate(lines) for size in (100, 1000)])
    colours = page.each("#throughput .series", "getComputedStyle(node).color")
    assert len(set(colours)) == len(set(page.texts("#throughput .key"))) == len(lines)


@pytest.mark.parametrize("width", [420, 900, 1280])
def test_bars_and_figures_are_in_view(report, width):
    def cases(cycles):
        return [modelled(size, cycles * size, backend="/home/me/build/release/my_kernels_backend",
                         case=f"--eltwise --dt=f16 --alg=gelu_tanh --attr-post-ops=sum+relu {size}",
                         implementation="rvv:fused") for size in (100, 20_000_000)]

    page = report(cases(50), cases(25), width=width)
    assert len(page.texts("#charts section")) == 3 and len(page.texts(".bar")) == 3
    assert page.cut_off(".bar, td, svg") == []


def test_the_controls_agree_with_the_figures_after_back(report):
    page = report([modelled(size, 100, backend=name) for size in (1, 2) for name in ("rvv", "x")])
    page.filter("2")
    page.find("#backend option[value=x]").click()
    page.driver.get("about:blank")
    page.driver.back()
    assert page.each("#search, #backend", "node.value") == ["2", "x"] and sizes(page) == [2]


def test_working_through_failures(report):
    page = report([record(size, "failed", reason=f"why {size}", repro=f"again {size}",
                          shrunk=f"smaller {size}") for size in range(100, 137)])
    assert page.texts(".reason") == [f"why {size}" for size in range(100, 137)]
    page.filter("136")
    assert page.texts("#failures pre") == ["again 136", "smaller 136"]
    page.click("Copy shrunk")
    assert page.paste() == "smaller 136"


def test_a_long_list_of_failures_can_be_opened(report):
    page = report([record(size, "failed") for size in range(60)])
    page.click("Show more of the other 10")
    assert len(page.texts("#failures article")) == 60


def test_backends_of_two_runs_stand_side_by_side_and_builds_follow_each_other(report):
    page = report([modelled(1, 300, backend="scalar")], [modelled(1, 100)])
    assert [row["Speed-up"] for row in page.table()] == ["3.00×", ""]
    page = report([modelled(1, 100, backend="old/k")], [modelled(1, 200, backend="new/k")])
    assert [row["Verdict"] for row in page.table("#changes")] == ["slower"]


def test_a_projects_kernels_are_held_only_against_their_own_variants(report):
    slower = {"verdict": "slower", "ratio": 1.2, "is_slower": True}
    records = [
        *of_kernel("a", modelled(64, 100, against=slower)),
        modelled(64, 200, backend="scalar", kernel="a"),
        *of_kernel("b", modelled(64, 100)),
        modelled(64, 800, backend="scalar", kernel="b"),
    ]
    page = report((records, {"project": "benchrvv.toml", "against": {"name": "main"}}))
    speedups = {row["Kernel"]: row["Speed-up"] for row in page.table() if row["Speed-up"]}
    assert speedups == {"a spacemit-x60": "2.00×", "b spacemit-x60": "8.00×"}
    assert "1 slower" in page.texts("#headline")[0]
    assert page.texts("#notes li") == ["slower than main: a +20.0% at 64 on spacemit-x60"]
