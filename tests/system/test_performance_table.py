"""scripts/performance-table, on made-up results."""

import json

from tool import SOURCE, run

SCRIPT = SOURCE / "scripts" / "performance-table"
CORES = ["spacemit-x60", "sifive-p670", "sifive-x280"]
# The case, oneDNN's implementation, and its cycles where ours are 100.
CASES = [
    ("--eltwise --alg=relu 50", "jit:rvv", 900),
    ("--binary 50:50", "jit:uni", 97),
    ("--bnorm mb1ic50", "ref:any", 50000),
]


def write_results(path, backends):
    records = [
        {"case": case, "backend": backend, "elements": 50, "status": "passed",
         "implementation": kernel,
         "model": {"cpu": core, "cycles": {"rvv": 100, "onednn": cycles, "scalar": 2000,
                                           "copy": 80}[backend]}}
        for case, kernel, cycles in CASES for backend in backends for core in CORES
    ]
    path.write_text(json.dumps({"cases": records}))
    return path


def test_fallbacks_stay_out_of_the_mean_and_the_page_keeps_its_text(tmp_path):
    ours = write_results(tmp_path / "ours.json", ["rvv"])
    peers = write_results(tmp_path / "peers.json", ["onednn", "scalar", "copy"])
    page = tmp_path / "page.md"
    page.write_text("before\n<!-- scripts/performance-table -->\nstale\n<!-- end -->\nafter\n")
    assert run(f"{ours} {peers} --update {page}", program=SCRIPT).status == 0
    text = page.read_text()
    assert text.startswith("before\n") and text.endswith("after\n") and "stale" not in text
    assert "vector kernels | 2 | 2.95 | 2.95 | 2.95 | **2.95** |" in text
    assert "scalar fallbacks | 1 | 500 |" in text
    assert "| X60 | 1 | 0.97, `binary 50:50` | 1 of 1 |" in text
    assert "| `eltwise alg=relu 50` | 2.00 / 2.00 / 2.00 | 9.00 / 9.00 / 9.00 | 20.0 /" in text


def test_a_missing_backend_is_named(tmp_path):
    result = run(str(write_results(tmp_path / "r.json", ["rvv", "onednn", "copy"])), program=SCRIPT)
    assert result.status == 1 and "scalar" in result.stderr
