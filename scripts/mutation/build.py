"""Compiles a kernel or its mutant, and links that with the judge."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

from .project import Copy, Kernel, Unusable

HERE = Path(__file__).resolve().parent
ASSEMBLY = (".S", ".s")
CXX = (".cpp", ".cc", ".cxx", ".hpp", ".hh")
HEADERS = (".h", ".hpp", ".hh", ".inc")
BINARY = (".o", ".a")


def compiler_of(kernel: Kernel) -> list[str]:
    newest = filter(shutil.which, ("clang-22", "clang-21", "clang-20", "clang-19"))
    program = (kernel.values("compiler") or [next(newest, "clang")])[0]
    for_clang = ["--target=riscv64-linux-gnu", "-fuse-ld=lld", "-Qunused-arguments"]
    return [program, *(for_clang if "clang" in program else []), "-O2", "-w"]


def required(result: Path | str) -> Path:
    if isinstance(result, str):
        raise Unusable(result)
    return result


class Builder:
    """As benchrvv does, it puts the headers and the files that mention the kernel in one unit."""

    def __init__(self, kernel: Kernel, code: str, folder: Path) -> None:
        self.kernel = kernel
        if any("," in macro for macro in kernel.values("define")):
            raise Unusable("each macro must have one value")
        self.flags = ["-march=rv64gcv_zfh_zvfh", "-ffunction-sections", "-fdata-sections",
                      *shlex.split(kernel.text("cflags")),
                      *(f"-D{macro}" for macro in kernel.values("define")),
                      *(f"-iquote{path.parent.resolve()}" for path in kernel.files())]
        statements = " ".join(map(kernel.text, ("call", "setup", "after")))
        called = "|".join(re.findall(r"(\w+)\s*\(", re.sub(r"\b(for|if|sizeof)\b", "", statements)))
        self.included = [
            path for path in kernel.files() if path.suffix not in ASSEMBLY + BINARY
            and (path.suffix in HEADERS or re.search(rf"\b({called})\b", path.read_text()))]
        self.code = code
        # A function in assembly gets the types of its arguments.
        if not self.included and (call := re.fullmatch(r"(\w+)\((.*)\)", kernel.text("call"))):
            types = ", ".join(f"__typeof__({argument})" for argument in call[2].split(","))
            self.code = code.replace("judge_start", f"void {call[1]}({types});\njudge_start")

        unit = self.compile_unit(None, folder / "unit.o")
        if isinstance(unit, str):
            self.code = re.sub("_Float16|__bf16", "uint16_t", self.code)
            unit = self.compile_unit(None, folder / "unit.o")
        judge = ["-std=gnu17", "-march=rv64gc_zfh", str(HERE / "judge.c")]
        self.unit = required(unit)
        self.judge = required(self.compile(judge, folder / "judge.o"))
        self.separate = {
            path: path.resolve() if path.suffix in BINARY
            else required(self.compile([str(path.resolve())], folder / f"{index}.o"))
            for index, path in enumerate(kernel.files()) if path not in self.included}

    def compile(self, words: list[str], result: Path, text: str = "") -> Path | str:
        """Gives the result, or else the compiler's errors."""
        finished = subprocess.run(
            [*compiler_of(self.kernel), *self.flags, "-c" if result.suffix else "-static", *words,
             "-o", result], input=text, cwd=self.kernel.project.parent, capture_output=True,
            text=True, errors="replace")
        return finished.stderr if finished.returncode else result

    def compile_unit(self, copy: Copy | None, result: Path) -> Path | str:
        paths = [used.resolve() for path, used in zip(self.kernel.files(), self.kernel.files(copy))
                 if path in self.included]
        text = "".join(f'#include "{path}"\n' for path in [*paths, HERE / "judge.h"])
        text += f"void judged_call(const double* row) {{\n{self.code}}}\n"
        language = "c++" if any(path.suffix in CXX for path in paths) else "c"
        return self.compile(["-x", language, "-"], result, text)

    def original_code(self) -> set[bytes]:
        return {path.read_bytes() for path in (self.unit, *self.separate.values())}

    def machine_code(self, copy: Copy) -> bytes | None:
        """The one object that the copy changes; none if it does not compile."""
        result = copy.path.with_suffix(".o")
        built = (self.compile_unit(copy, result) if copy.original in self.included
                 else self.compile([str(copy.path)], result))
        return None if isinstance(built, str) else built.read_bytes()

    def link(self, copy: Copy | None, program: Path) -> bool:
        objects = [self.judge, self.unit, *self.separate.values()]
        if copy:
            replaced = self.separate.get(copy.original, self.unit)
            objects[objects.index(replaced)] = copy.path.with_suffix(".o")
        words = [*map(str, objects), "-Wl,--gc-sections,--wrap=main", "-lm"]
        if any(path.suffix in CXX for path in self.kernel.files()):
            words.append("-lstdc++")
        return isinstance(self.compile(words, program), Path)
