"""A small change to a source file, and the changes that C and assembly have in common."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Operations that are easily taken for each other. Any of a line may replace any other.
CONFUSIONS = {
    "operator": """
        vfadd vfsub vfmul; vfsub vfrsub; vfmul vfdiv; vfdiv vfrdiv; vfmax vfmin; vfwadd vfwsub
        vfmacc vfnmsac vfmadd vfmsac; vfsgnj vfsgnjn vfsgnjx; vfabs vfneg; vfsqrt vfrsqrt7
        vfredmax vfredmin; vfredusum vfredmax; vfredosum vfredmax; vredmax vredmin vredsum
        vadd vsub; vsub vrsub; vsadd vadd; vssub vsub; vsaddu vadd; vssubu vsub; vaadd vadd
        vmul vmulh; vsmul vmulh; vmax vmin; vmaxu vminu; vwadd vwsub; vwaddu vwsubu; vwmul vwadd
        vmacc vnmsac vmadd; vand vor vxor; vsll vsrl; vsll vsra; vssra vsra; vssrl vsrl
        vnclip vnsra; vnclipu vnsrl; vmand vmor vmandn; vslideup vslidedown; vslide1up vslide1down
        add sub; addi ori; slli srli; mul add; and or; andi ori; fadd fsub; fmul fdiv; fmax fmin
        fmaxf fminf; floorf ceilf; lrintf lroundf; rintf roundf; nearbyintf roundf; expf exp2f
        __RISCV_VXRM_RNU __RISCV_VXRM_RNE __RISCV_VXRM_RDN; __RISCV_FRM_RNE __RISCV_FRM_RMM
        break continue; e8 e16; e16 e32; m1 m2; m2 m4; m4 m8""",
    "comparison": """
        vmflt vmfle vmfgt; vmfgt vmfge; vmfle vmfge; vmfeq vmfne; vmseq vmsne; vmslt vmsle vmsgt
        vmsgt vmsge; vmsltu vmsleu vmsgtu; vmsgtu vmsgeu; beq bne; beqz bnez; bgtz bgez; bltz blez
        blt ble bge; bgt bge; bltu bleu bgeu; bgtu bgeu; flt fle""",
    "type": """
        vsra vsrl; vssra vssrl; vnsra vnsrl; vnclip vnclipu; vsext vzext; vmax vmaxu; vmin vminu
        vsadd vsaddu; vssub vssubu; vwadd vwaddu; vwsub vwsubu; vwmul vwmulu; vwmacc vwmaccu
        vmulh vmulhu; vredmax vredmaxu; vredmin vredminu; vwredsum vwredsumu; vmslt vmsltu
        vmsgt vmsgtu; blt bltu; bge bgeu; srai srli; lb lbu; lh lhu; lw lwu""",
}


@dataclass(frozen=True)
class Change:
    """Puts `text` in the place of the characters from `start` up to `end`."""

    kind: str
    start: int
    end: int
    text: str

    def applied_to(self, code: str) -> str:
        return code[:self.start] + self.text + code[self.end:]


def confused_with(word: str) -> Iterator[tuple[str, str]]:
    """The kind of change and the other word, for each that a word may be taken for."""
    for kind, table in CONFUSIONS.items():
        for group in map(str.split, table.replace("\n", ";").split(";")):
            if word in group:
                yield from ((kind, other) for other in group if other != word)


def neighbours_of(number: int) -> list[int]:
    return sorted({number - 1, number + 1, 2 * number, 0} - {number})


def diff_of(path: Path, change: Change) -> str:
    code = path.read_text()
    _, _, *hunks = difflib.unified_diff(
        code.splitlines(), change.applied_to(code).splitlines(), n=0, lineterm="")
    line = code.count("\n", 0, change.start) + 1
    return "\n".join([f"{path}:{line}", *(text for text in hunks if text[0] != "@")])
