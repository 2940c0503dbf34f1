"""scripts/mutants: the default check catches a seeded sample, and a weakened one is found out."""

import re

from tool import SOURCE, passing, run

SCRIPT = SOURCE / "scripts/mutants"
DOUBLE = """#include <stddef.h>
void twice(size_t n, const float* x, float* y) {
    for (; n; --n) *y++ = *x++ * 2.0f;
}
"""
PROJECT = """[kernel.twice]
source = "twice.c"
call = "(void)alpha; twice(n, src, dst)"
cases = "--eltwise alg=linear alpha=2"
accept = "rel:0.01+abs:1e-30"
range = "-100:100"
"""


def counts_in(output):
    """How many were caught, were missed, stayed within the contract and gave the same outputs."""
    return [int(cell) for cell in re.search(r"^all +([\d ]+)$", output, re.M)[1].split()]


def test_the_default_check_catches_a_sample(tmp_path):
    result = passing(
        f"{SOURCE}/tests/mutants/mending/benchrvv.toml --kernel=add_u8,rms_norm,transpose "
        f"--sample=4 --cases=200 --skip-same --folder={tmp_path}/mutants", program=SCRIPT)
    caught, missed, within_contract, same = counts_in(result.stdout)
    assert (missed, caught + within_contract + same) == (0, 12)
    assert caught >= 8


def test_a_weakened_check_misses_faults_and_each_comes_with_its_proof(tmp_path):
    (tmp_path / "twice.c").write_text(DOUBLE)
    (tmp_path / "benchrvv.toml").write_text(PROJECT)
    result = run("benchrvv.toml --cases=300 --check-with='--vlen=128 --sizes=n=1' -v "
                 "--folder=mutants", program=SCRIPT, cwd=tmp_path)
    assert result.status == 1, result.stderr
    # A pointer that steps backwards does no harm to one element.
    command = re.search(r"missed .*twice.c:3\n.*\n.*\*y-- = .*\n.*\n(.*)", result.stdout)
    program, words = command[1].split(maxsplit=1)
    assert run(words, program=program).status == 1
    # This changes every result, but by less than the contract allows.
    assert re.search(r"within contract \(constant\).*\n.*\n.*2\.00(2|19)", result.stdout)
    assert min(counts_in(result.stdout)[:3]) > 0
