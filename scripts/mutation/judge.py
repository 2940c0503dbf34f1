"""Tells whether a mutant really differs from its original, without the default check."""

import array
import os
import random
import re
import shlex
import struct
import subprocess
from collections import defaultdict
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path

from .cases import Case
from .project import BUILD, Copy, Kernel, Record, Unusable, failures_in

OWN_QEMU = BUILD / "libexec/benchrvv/emulator/qemu-riscv64"
QEMU = os.environ.get("BENCHRVV_QEMU") or (str(OWN_QEMU) if OWN_QEMU.exists() else "qemu-riscv64")
# A case of up to this many elements runs once at each VLEN, and a larger one only once.
SMALL = 4000
# For each kind of data, this many of the worst trials and as many others meet the contract.
WITNESSES_OF_A_KIND = 3


@dataclass
class Difference:
    trial: int
    kind_of_data: int = 0
    distance: float = 0
    # The guard that the mutant broke, if it did.
    fault: str = ""


@dataclass
class Proof:
    """What shows that a mutant is wrong."""

    reason: str
    command: str


def cpus_like(machine: dict[str, str]) -> list[list[str]]:
    """For each VLEN, the ways in which the specification lets a CPU behave."""
    usual = re.sub(r",(vlen|rvv_\w+)=\w+", "", machine["isa"])
    manners = [",rvv_ta_all_1s=true,rvv_ma_all_1s=true", ""]
    if int(re.findall(r"version (\d+)", machine["emulator"])[0]) >= 10:
        manners.append(manners[0] + ",rvv_vl_half_avl=true")
    return [[f"{usual},vlen={vlen}{manner}" for manner in manners]
            for vlen in (128, 256, 512, 1024) if vlen >= int(machine["vlen"])]


def vlen_of(cpu: str) -> str:
    return cpu.partition("vlen=")[2].partition(",")[0]


def write_npy(path: Path, values: list[float]) -> None:
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({len(values)},), }}"
    header = header.ljust(117) + "\n"
    path.write_bytes(b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header.encode()
                     + array.array("d", values).tobytes())


class Judge:
    """Keeps the original's outputs for all trials. A trial is a case, its data and a CPU."""

    def __init__(self, kernel: Kernel, cases: list[Case], machine: dict[str, str],
                 original: Path, chance: random.Random) -> None:
        self.kernel, self.original = kernel, original
        self.columns = str(1 + len(cases[0].numbers))
        self.trials: dict[int, tuple[Case, str]] = {}
        by_vlen = cpus_like(machine)
        first = chance.getrandbits(40)
        for case in cases:
            for cpus in by_vlen if case.elements <= SMALL else [chance.choice(by_vlen)]:
                self.trials[first + len(self.trials)] = case, chance.choice(cpus)
        self.runs: list[tuple[str, Path, Path]] = []
        for index, (manner, cpus) in enumerate(product(range(len(by_vlen[0])), by_vlen)):
            table, outputs = (original.with_name(f"{name}{index}") for name in ("table", "outputs"))
            numbers = [number for number, (_, cpu) in self.trials.items() if cpu == cpus[manner]]
            # Most mutants differ at once, so the large cases come last.
            numbers.sort(key=lambda number: self.trials[number][0].elements > SMALL)
            self.write_table(table, numbers)
            outputs.write_bytes(self.run_original(cpus[manner], "record", table))
            self.runs.append((cpus[manner], table, outputs))

    def write_table(self, path: Path, numbers: list[int]) -> None:
        rows = (value for number in numbers for value in (number, *self.trials[number][0].numbers))
        path.write_bytes(array.array("d", rows).tobytes())

    def fault_in(self, messages: str) -> Difference:
        match = re.search(r"^(\d+) (.*)\n\Z", messages, re.MULTILINE)
        if match and int(match[1]) in self.trials:
            return Difference(int(match[1]), fault=match[2])
        return Difference(min(self.trials), fault="crashes in this or another case")

    def run_original(self, cpu: str, action: str, table: Path) -> bytes:
        command = [QEMU, "-cpu", cpu, str(self.original), action, str(table), self.columns]
        finished = subprocess.run(command, capture_output=True)
        if finished.returncode != 0:
            difference = self.fault_in(finished.stderr.decode(errors="replace"))
            words = shlex.join(self.trials[difference.trial][0].words)
            raise Unusable(f"the original {difference.fault}: {words} on {cpu}")
        return finished.stdout

    def differences(self, program: Path) -> Generator[Difference, None, None]:
        for cpu, table, outputs in self.runs:
            words = [str(program), "compare", str(table), self.columns, str(outputs)]
            with subprocess.Popen([QEMU, "-cpu", cpu, *words], stdout=subprocess.PIPE, text=True,
                                  stderr=subprocess.PIPE, errors="replace") as process:
                try:
                    for number, kind, distance in map(str.split, process.stdout or []):
                        yield Difference(int(number), int(kind), float(distance))
                    _, messages = process.communicate()
                    if process.returncode != 0:
                        yield self.fault_in(messages)
                        return
                finally:
                    process.kill()

    def sees_a_difference(self, program: Path) -> bool:
        with closing(self.differences(program)) as differences:
            return next(differences, None) is not None

    def witnesses_of(self, numbers: list[int], folder: Path) -> list[list[str]]:
        """Each trial as a case for benchrvv, with its data as inline values. Small ones first."""
        witnesses = []
        for cpu in dict.fromkeys(self.trials[number][1] for number in numbers):
            chosen = [number for number in numbers if self.trials[number][1] == cpu]
            self.write_table(folder / "table", chosen)
            rest = memoryview(self.run_original(cpu, "inputs", folder / "table"))
            for number in chosen:
                *options, descriptor = self.trials[number][0].words
                for buffer in self.trials[number][0].inputs:
                    end = 8 + 8 * struct.unpack_from("<Q", rest)[0]
                    values, rest = list(struct.unpack(f"<{end // 8 - 1}d", rest[8:end])), rest[end:]
                    path = folder / f"{number}.{buffer.name}.npy"
                    write_npy(path, buffer.in_logical_order(values))
                    options.append(f"{buffer.name}=@{path}")
                witnesses.append((self.trials[number][0].elements, [*options, descriptor]))
        return [words for _, words in sorted(witnesses)]

    def proof_against(self, copy: Copy, differences: list[Difference]) -> Proof | None:
        """A trial in which the mutant breaks a guard, or the contract that its original keeps."""
        if differences[-1].fault:
            case, cpu = self.trials[differences[-1].trial]
            command = self.kernel.command(copy, [f"--vlen={vlen_of(cpu)}", *case.words])
            return Proof(f"it {differences[-1].fault}", shlex.join(command))
        by_kind = defaultdict(list)
        for difference in sorted(differences, key=lambda one: -one.distance):
            by_kind[difference.kind_of_data].append(difference.trial)
        numbers = {number for trials in by_kind.values() for number in (
            *trials[:WITNESSES_OF_A_KIND], *trials[::-max(1, len(trials) // WITNESSES_OF_A_KIND)])}
        for vlen in dict.fromkeys(vlen_of(cpu) for cpu, _, _ in self.runs):
            chosen = [one for one in sorted(numbers) if vlen_of(self.trials[one][1]) == vlen]
            if proof := self.proof_among(self.witnesses_of(chosen, copy.path.parent), vlen, copy):
                return proof
        return None

    def proof_among(self, witnesses: list[list[str]], vlen: str, copy: Copy) -> Proof | None:
        def failures(tested: Copy | None, cases: list[list[str]]) -> list[Record]:
            words = [f"--vlen={vlen}", *chain(*cases)]
            return failures_in(self.kernel.run(tested, words)) if cases else []

        of_mutant = failures(copy, witnesses)
        suspects = [witnesses[failure["index"]] for failure in of_mutant]
        # Where the original is wrong too, a trial shows nothing about the change.
        excused = {failure["index"] for failure in failures(None, suspects)}
        for index, (failure, words) in enumerate(zip(of_mutant, suspects)):
            if index not in excused:
                command = self.kernel.command(copy, [f"--vlen={vlen}", *words])
                return Proof(failure["reason"], shlex.join(command))
        return None
