"""`benchrvv report`, as a browser draws it."""

import html
import os
import re
import shutil
import subprocess

import pytest
from stored import AWKWARD_NAME, modelled, record, samples, save, timed
from tool import passing

BROWSER = shutil.which("chromium")
needs_browser = pytest.mark.skipif(not BROWSER, reason="needs chromium")


def drawn(page, actions=""):
    """The page after its scripts, and then these, have run."""
    page.write_text(page.read_text().replace("</body>", f"<script>{actions}</script></body>"))
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={page.parent / 'profile'}",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    return subprocess.check_output(
        [BROWSER, *flags, "--dump-dom", page.as_uri()], text=True, stderr=subprocess.DEVNULL
    )


def texts(markup, tag):
    """The text of each such element."""
    found = re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", markup, flags=re.DOTALL)
    return [html.unescape(re.sub("<[^>]*>", "", inner)) for inner in found]


def table_of(markup):
    (body,) = re.findall(r'<tbody id="rows">(.*?)</tbody>', markup, flags=re.DOTALL)
    return [texts(row, "td") for row in body.split("</tr>")[:-1]]


@pytest.fixture
def page(tmp_path):
    def cases(cycles):
        ours = [modelled(size, cycles * size) for size in range(1, 301)]
        return ours + [modelled(size, 100 * size, backend="scalar") for size in range(1, 301)]

    failure = record(0, "failed", case=AWKWARD_NAME, reason=AWKWARD_NAME, repro=AWKWARD_NAME)
    save(tmp_path / "old.json", cases(50))
    save(tmp_path / "new.json", [*cases(25), failure], command=AWKWARD_NAME)
    passing("report old.json new.json -o page.html", cwd=tmp_path)
    return tmp_path / "page.html"


def test_the_page_loads_nothing_and_names_cannot_end_its_script(page):
    markup = page.read_text()
    assert not re.search(r"<(link|img|iframe)|<script[^>]* src|url\(|@import", markup)
    assert markup.count("</script>") == markup.count("<script") == 3


@needs_browser
def test_failures_come_first_and_the_charts_are_drawn(page):
    markup = drawn(page)
    assert "<img" not in markup
    assert texts(markup, "pre")[0] == AWKWARD_NAME
    rows = table_of(markup)
    assert len(rows) == 200 and rows[0][:2] == ["failed", AWKWARD_NAME * 2]
    assert rows[1][-3:] == ["25", "25", "4.00×"]
    titles = texts(markup, "title")
    assert "--eltwise 1\n0.32 bytes per modelled cycle" in titles
    assert "new.json \n2.000×" in titles


@needs_browser
def test_the_table_filters_and_sorts(page):
    actions = """
        const search = document.getElementById("search");
        search.value = "29 !scalar";
        search.dispatchEvent(new Event("input", {bubbles: true}));
        for (const _ of [1, 2]) {
            [...document.querySelectorAll("th button")]
                .find(button => button.textContent === "Elements").click();
        }"""
    sizes = [int(row[1].split()[1]) for row in table_of(drawn(page, actions))]
    assert sizes == [*range(299, 289, -1), 229, 129, 29]


@needs_browser
def test_a_run_that_only_times_neither_clears_a_failure_nor_speeds_up_a_cold_call(tmp_path):
    save(tmp_path / "checked", [record(1, "failed"), timed(2, [9000])], mode="C")
    save(tmp_path / "timed", [timed(size, samples(1000)) for size in (1, 2)], mode="P")
    passing("report checked timed -o page.html", cwd=tmp_path)
    rows = table_of(drawn(tmp_path / "page.html"))
    assert [row[0] for row in rows] == ["failed", "passed"]
    assert "×" not in "".join(rows[1])


@needs_browser
def test_every_failure_can_be_opened(tmp_path):
    save(tmp_path / "run", [record(size, "failed", repro=f"again {size}") for size in range(30)])
    passing("report run -o page.html", cwd=tmp_path)
    markup = drawn(tmp_path / "page.html", 'document.querySelector("#failures button").click()')
    assert "again 29" in texts(markup, "pre")


@needs_browser
def test_backends_of_two_runs_are_compared(tmp_path):
    save(tmp_path / "ours", [modelled(1, 100)])
    save(tmp_path / "theirs", [modelled(1, 300, backend="scalar")])
    passing("report ours theirs -o page.html", cwd=tmp_path)
    assert table_of(drawn(tmp_path / "page.html"))[0][-1] == "3.00×"
