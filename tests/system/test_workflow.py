"""The steps of the workflow in docs/ci.md, run as GitHub would run them."""

import os
import re
import subprocess
import textwrap

import pytest

from tool import PROGRAM, SOURCE, commit_all, git

WORKFLOW = re.findall(r"```yaml\n(.*?)```", (SOURCE / "docs/ci.md").read_text(), re.S)[0]
KERNEL = """\
#include <math.h>
#include <stddef.h>
void silu_f32(size_t n, const float* x, float* y) {
    for (int pass = 0; pass < PASSES; ++pass)
        for (size_t i = 0; i + SHORT < n; ++i)
            ((volatile float*)y)[i] = x[i] / (1 + expf(-((volatile float*)x)[i]));
}
"""
PROJECT = """\
[kernel.silu]
source = "silu.c"
call = "silu_f32(n, src, dst)"
cases = "--eltwise alg=silu accept=ulp:64 range=-20:20"
shapes = [64, 4096]
"""


def run_job(folder, base, new):
    """Whether every step passed, and the job's summary."""
    kernels = folder / "kernels"
    kernels.mkdir()
    (kernels / "benchrvv.toml").write_text(PROJECT)
    (kernels / "silu.c").write_text("#define PASSES {}\n#define SHORT {}\n".format(*base) + KERNEL)
    commit_all(kernels)
    git(kernels, "update-ref", "refs/remotes/origin/main", "HEAD")
    (kernels / "silu.c").write_text("#define PASSES {}\n#define SHORT {}\n".format(*new) + KERNEL)
    (folder / "results").mkdir()
    environment = {
        **os.environ,
        "BASE": "origin/main",
        "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
        "GITHUB_STEP_SUMMARY": str(folder / "summary"),
    }
    passed = True
    for step in WORKFLOW.split("      - ")[1:]:
        if "run: |" not in step or "id: build" in step or not (passed or "cancelled()" in step):
            continue
        script = textwrap.dedent(step.split("run: |\n")[1])
        where = folder.joinpath(*re.findall(r"working-directory: (.*)", step))
        shell = ["bash", "-eo", "pipefail", "-c", script]
        passed &= subprocess.run(shell, cwd=where, env=environment).returncode == 0
    return passed, (folder / "summary").read_text()


@pytest.mark.parametrize(
    "base, new, passes, words",
    [
        ((1, 0), (1, 0), True, "2 passed"),
        ((1, 0), (2, 0), False, "2 slower"),
        ((1, 0), (1, 1), False, "FAILED"),
        ((1, 1), (1, 0), True, "fixed"),
    ],
    ids=["no change", "slower", "broken", "mended"],
)
def test_the_workflow(tmp_path, base, new, passes, words):
    passed, summary = run_job(tmp_path, base, new)
    assert passed == passes and words in summary, summary
    assert 'vlen=1024' in (tmp_path / "results/check.xml").read_text()
    assert '"vlen":128' in (tmp_path / "results/check.json").read_text()
