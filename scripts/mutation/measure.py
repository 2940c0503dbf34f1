"""Makes one kernel's mutants, and finds what becomes of each."""

import hashlib
import random
import shutil
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from enum import Enum
from itertools import islice, zip_longest
from pathlib import Path

from .assembly_changes import changes_in_assembly
from .build import ASSEMBLY, BINARY, Builder
from .c_changes import changes_in_c, names_reached
from .cases import random_cases
from .changes import Change, diff_of
from .custom_cases import random_custom_cases
from .judge import Judge, Proof
from .project import Copy, Kernel, Record, Unusable, failures_in

# Hangs are common among mutants. A case of few elements that takes this long has surely hung.
SHORT_TIMEOUT, FEW_ELEMENTS = 2, 2000


class Fate(Enum):
    CAUGHT = "caught"
    MISSED = "missed"
    WITHIN_CONTRACT = "within contract"
    SAME = "same outputs"


@dataclass
class Settings:
    seed: int
    sample: int | None
    cases: int
    skips_same: bool
    # More options for the check.
    options: list[str]


@dataclass
class Mutant:
    copy: Copy
    kind: str
    diff: str
    fate: Fate = Fate.SAME
    # Whether the judge saw any difference.
    differs: bool = False
    proof: Proof | None = None
    # For one within its contract: the largest difference, as a share of the largest output.
    distance: float = 0


def changes_to(kernel: Kernel, chance: random.Random) -> list[tuple[Path, Change]]:
    """In a random order, in which the kinds take turns. Otherwise operands would fill a sample."""
    codes = {path: path.read_text() for path in kernel.files() if path.suffix not in BINARY}
    in_c = [code for path, code in codes.items() if path.suffix not in ASSEMBLY]
    # The reference, and whatever prepares and decodes its data, must stay right.
    spared = names_reached(" ".join(map(kernel.text, ("ref", "setup", "after"))), in_c)
    names = names_reached(kernel.text("call"), in_c) - spared
    by_kind = defaultdict(list)
    for path, code in codes.items():
        make = changes_in_assembly if path.suffix in ASSEMBLY else changes_in_c
        for change in make(code, names):
            by_kind[change.kind].append((path, change))
    for changes in by_kind.values():
        chance.shuffle(changes)
    return [change for turn in zip_longest(*by_kind.values()) for change in turn if change]


class Measurement:
    """`folder` is for this kernel alone. What stays in it is the files of missed mutants."""

    def __init__(self, kernel: Kernel, settings: Settings, folder: Path) -> None:
        self.kernel, self.settings, self.folder = kernel, settings, folder
        self.chance = random.Random(f"{settings.seed} {kernel.name}")
        self.changes = changes_to(kernel, self.chance)
        original = folder / "original" / "program"
        original.parent.mkdir(parents=True)
        result = kernel.result(None, ["--fail-fast", *settings.options])
        if failures := failures_in(result["cases"]):
            raise Unusable(f"the original fails: {failures[0]['reason']}\n{failures[0]['repro']}")
        if result["summary"]["passed"] == 0:
            raise Unusable("the check skips every case")
        draw_cases = random_custom_cases if kernel.driver == "custom" else random_cases
        cases = draw_cases(kernel, settings.cases, self.chance)
        self.builder = Builder(kernel, cases[0].code, original.parent)
        if not self.builder.link(None, original):
            raise Unusable("it does not link with the judge")
        self.judge = Judge(kernel, cases, result["run"]["machine"], original, self.chance)

    def build(self, index: int) -> tuple[Mutant, bytes | None]:
        path, change = self.changes[index]
        copy = Copy(path, self.folder / str(index) / path.name)
        copy.path.parent.mkdir()
        copy.path.write_text(change.applied_to(path.read_text()))
        return Mutant(copy, change.kind, diff_of(path, change)), self.builder.machine_code(copy)

    def distinct_mutants(self, pool: Executor) -> Iterator[Mutant]:
        known = {hashlib.sha256(code).digest() for code in self.builder.original_code()}
        waiting = iter(range(len(self.changes)))
        left = self.settings.sample or len(self.changes)
        while indices := list(islice(waiting, left)):
            for mutant, code in pool.map(self.build, indices):
                if code is None or (digest := hashlib.sha256(code).digest()) in known:
                    shutil.rmtree(mutant.copy.path.parent)
                    continue
                known.add(digest)
                left -= 1
                yield mutant

    def failures_of(self, copy: Copy) -> list[Record]:
        words = ["--fail-fast", *self.settings.options]
        failures = failures_in(self.kernel.run(copy, [f"--timeout={SHORT_TIMEOUT}", *words]))
        if any(one["status"] == "timeout" and one["elements"] > FEW_ELEMENTS for one in failures):
            failures = failures_in(self.kernel.run(copy, words))
        return failures

    def settle(self, mutant: Mutant) -> Mutant | None:
        program = mutant.copy.path.with_name("program")
        self.kernel.write_project(mutant.copy)
        builds = self.builder.link(mutant.copy, program)
        mutant.differs = builds and self.judge.sees_a_difference(program)
        if builds and (mutant.differs or not self.settings.skips_same):
            if failures := self.failures_of(mutant.copy):
                # benchrvv is stricter about a call's types, and that is no credit to its check.
                builds = failures[0].get("failure") != "build_failed"
                mutant.fate = Fate.CAUGHT
            elif differences := mutant.differs and list(self.judge.differences(program)):
                mutant.proof = self.judge.proof_against(mutant.copy, differences)
                mutant.fate = Fate.MISSED if mutant.proof else Fate.WITHIN_CONTRACT
                mutant.distance = max(difference.distance for difference in differences)
        if not mutant.proof:
            shutil.rmtree(program.parent)
            return mutant if builds else None
        for path in program.parent.iterdir():
            if path != mutant.copy.path and str(path) not in mutant.proof.command:
                path.unlink()
        return mutant

    def mutants(self, pool: Executor) -> list[Mutant]:
        mutants = list(filter(None, pool.map(self.settle, list(self.distinct_mutants(pool)))))
        shutil.rmtree(self.folder / "original")
        return mutants
