"""Every small change to assembly, in a file of its own or in the strings of an asm statement."""

import re
from collections.abc import Iterator

from .changes import Change, confused_with, neighbours_of

# A mnemonic and its operands, after any label. Directives start with a dot, and do not match.
INSTRUCTION = re.compile(r"(?:^|(?<=\\n)|(?<=;))(?:\\t|[ \t]|[\w.%=]+:)*"
                         r"(([a-z][\w.]*)\b(?!:)((?:[^\n;#/\\]|\\(?![nt]))*))", re.MULTILINE)
# A register of one class may replace another that the code uses.
REGISTER_CLASSES = [re.compile(pattern) for pattern in (
    r"\bv\d+\b(?!\.t)", r"\bf[ast]\d+\b", r"\b(?:[ast]\d+|zero)\b", r"%(?:\[\w+\]|\d+)")]
# The opposite changes are always right.
POLICIES = {"tu": "ta", "mu": "ma"}


def changes_in_operands(operands: str, start: int, code: str) -> Iterator[Change]:
    def replace(kind: str, match: re.Match[str], text: str) -> Change:
        return Change(kind, start + match.start(), start + match.end(), text)

    for match in re.finditer(r",\s*v0\.t", operands):
        yield replace("mask", match, "")
    for match in re.finditer(r"\b\w+\b", operands):
        if match[0] in POLICIES:
            yield replace("policy", match, POLICIES[match[0]])
        yield from (replace(kind, match, other) for kind, other in confused_with(match[0]))
    for match in re.finditer(r"(?<![\w%])-?(?:0x[\da-fA-F]+|\d+)\b", operands):
        for other in neighbours_of(int(match[0], 16 if "x" in match[0] else 10)):
            yield replace("constant", match, str(other))
    for pattern in REGISTER_CLASSES:
        for match in pattern.finditer(operands):
            for register in sorted(set(pattern.findall(code)) - {match[0]}):
                yield replace("operand", match, register)
    if sources := re.search(r"(?<=,)([^,]+),([^,]+?)(?=,\s*v0(\.t)?\s*$|\s*$)", operands):
        yield replace("operand", sources, f"{sources[2]},{sources[1]}")


def changes_in_instructions(text: str, offset: int, code: str) -> Iterator[Change]:
    """`text` starts at `offset` in its file. `code` is all that shares registers with it."""
    for match in INSTRUCTION.finditer(text):
        start = offset + match.start(1)
        yield Change("dropped", start, offset + match.end(1), "")
        stem = match[2].split(".")[0]
        for kind, other in confused_with(stem):
            yield Change(kind, start, start + len(stem), other)
        yield from changes_in_operands(match[3], offset + match.start(3), code)


def changes_in_assembly(code: str, names: set[str]) -> Iterator[Change]:
    """Leaves out the global functions that are not among `names`."""
    code = re.sub(r"/\*.*?\*/", lambda match: re.sub(r".", " ", match[0]), code, flags=re.DOTALL)
    exported = re.findall(r"\.globa?l\s+(\w+)", code)
    labels = [match for match in re.finditer(r"^(\w+):", code, re.MULTILINE)
              if match[1] in exported]
    starts = [0, *(label.start() for label in labels), len(code)]
    is_wanted = [True, *(label[1] in names for label in labels)]
    for start, end, wanted in zip(starts, starts[1:], is_wanted):
        if wanted:
            yield from changes_in_instructions(code[start:end], start, code[start:end])
