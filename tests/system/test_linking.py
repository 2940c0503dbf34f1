"""Our riscv64 libraries stay right under any linker that shortens their instructions."""

import re
import shutil
import subprocess

import pytest
from tool import BUILD

OBJDUMP = "riscv64-linux-gnu-objdump"
# clang 22 widens a branch to a far or global label into the opposite branch over a jump. It lets
# the linker shorten that jump, but gives it no relocation by which to correct the branch. GNU ld
# 2.47 does shorten it, and the branch then lands inside the next instruction.
FRAGILE_BRANCH = re.compile(r"\tb\w+\t.*\n.*\tj\t.*\n\s+\w+: R_RISCV_JAL.*\n\s+\w+: R_RISCV_RELAX")

pytestmark = pytest.mark.skipif(not shutil.which(OBJDUMP), reason="needs binutils for riscv64")


def fragile_branches(*files):
    listing = subprocess.check_output([OBJDUMP, "-dr", "--no-show-raw-insn", *files], text=True)
    return FRAGILE_BRANCH.findall(listing)


def test_no_branch_of_ours_depends_on_the_length_of_a_jump():
    kernels = list(BUILD.glob("src/kernels/**/libkernels_rvv.a"))
    assert kernels
    assert fragile_branches(BUILD / "libexec/benchrvv/call/libcall.a", *kernels) == []


def test_such_a_branch_is_found(tmp_path):
    (tmp_path / "planted.s").write_text("""
        .globl far
        .insn 4, 0x00051463  # bnez a0, over the jump
        .reloc ., R_RISCV_JAL, far
        .reloc ., R_RISCV_RELAX
        .insn 4, 0x0000006f
    """)
    subprocess.check_call(["riscv64-linux-gnu-as", "planted.s"], cwd=tmp_path)
    assert len(fragile_branches(tmp_path / "a.out")) == 1
