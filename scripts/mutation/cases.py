"""Random cases of a kernel, and the C code that makes its call on one of them."""

import math
import random
import re
from dataclasses import dataclass

from .project import Kernel, Record, Unusable
from .shapes import random_case

C_TYPES = {"f32": "float", "f16": "_Float16", "bf16": "__bf16", "s32": "int32_t", "s8": "int8_t",
           "u8": "uint8_t"}
# The values that tensors of these names may hold.
DOMAINS = {"var": "0:inf", "src_scales": "0.001:8", "dst_scales": "0.001:8", "workspace": "0:1",
           "src_zero_points": "-128:127", "dst_zero_points": "-128:127"}
# The two kinds of line in the `plan` of a call.
POINTER = re.compile(
    r"(\w+): (\w+), ([a-z ]+), (\d+) (\w+), sizes ([\dx]+), strides ([\dx]+)(, in blocks)?")
NUMBER = re.compile(r"(\w+): (\w+) (\S+)")


@dataclass
class Input:
    """A buffer that the judge fills, in the order in which it does."""

    # That of the option which takes its values.
    name: str
    # The size and the stride of each dimension; none if the logical order is that of storage.
    dimensions: list[tuple[int, int]]

    def in_logical_order(self, stored: list[float]) -> list[float]:
        places = [0]
        for size, stride in self.dimensions or [(len(stored), 1)]:
            places = [place + index * stride for place in places for index in range(size)]
        return [stored[place] for place in places]


@dataclass
class Case:
    # The driver, its options and the descriptor.
    words: list[str]
    # What `code` finds in `row`.
    numbers: list[float]
    inputs: list[Input]
    elements: int
    # The body of `judged_call`.
    code: str


def limits_in_c(text: str) -> str:
    ends = [float(end) for end in text.split(":")]
    return ", ".join(repr(end).replace("inf", "__builtin_inf()") for end in ends)


def case_of(kernel: Kernel, words: list[str], record: Record) -> Case:
    case = Case(words, [], [], record["elements"], "")
    tensors = set()
    for line in record["plan"]:
        column = f"row[{len(case.numbers)}]"
        if number := NUMBER.fullmatch(line):
            case.code += f"{number[2]} {number[1]} = ({number[2]}){column};\n"
            case.numbers.append(float(number[3]))
        if not (pointer := POINTER.fullmatch(line)):
            continue
        name, tensor, role, extent, kind, sizes, strides, blocks = pointer.groups()
        if blocks and role != "written":
            raise Unusable("the judge cannot fill a tensor in blocks")
        if tensor not in tensors:
            tensors.add(tensor)
            ranges = {**dict.fromkeys(("src", "src1"), kernel.options.get("range")), **DOMAINS}
            case.code += (
                f"void* judge_{tensor} = judge_buffer((size_t){column} * sizeof({C_TYPES[kind]}), "
                f"judge_{kind}, judge_{role.replace(' ', '_')}, "
                f"{limits_in_c(ranges.get(tensor) or '-inf:inf')}, 0);\n")
            case.numbers.append(int(extent))
            if "read" in role:
                dimensions = zip(map(int, sizes.split("x")), map(int, strides.split("x")))
                case.inputs.append(Input(tensor.replace("_", "-"), list(dimensions)))
        case.code += f"{C_TYPES[kind]}* {name} = ({C_TYPES[kind]}*)judge_{tensor};\n"
    case.code += f"judge_start_call();\n{{ {kernel.text('call')}; }}\n"
    return case


def random_cases(kernel: Kernel, count: int, chance: random.Random) -> list[Case]:
    """Those of `count` cases that the call can express. benchrvv says what it gets for each."""
    cases = []
    # A command line has a limited length.
    for share in range(math.ceil(count / 4000), 0, -1):
        drawn = [random_case(kernel, chance) for _ in range(count // share)]
        count -= len(drawn)
        words = [*kernel.cases, *(word for case in drawn for word in case)]
        for record in kernel.run(None, ["--mode=I", "-v", "--vlen=1024", *words]):
            if record["status"] == "passed" and "plan" in record:
                cases.append(case_of(kernel, record["case"].split(), record))
    if len({case.code for case in cases}) != 1:
        raise Unusable("the call must run on its cases, and with one set of types")
    return cases
