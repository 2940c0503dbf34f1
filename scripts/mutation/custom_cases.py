"""Random cases of a --custom kernel. As in benchrvv, the compiler reads the declarations."""

import math
import random
import re

from .cases import Case, Input
from .project import Kernel, Unusable
from .shapes import limits_in, random_case

ROLES = {"in": "read", "inout": "read_and_written", "out": "written", "work": "scratch"}
DECLARATION = re.compile(r"(?P<type>.*?)\b(?P<name>\w+)\s*(?:\[(?P<length>.*?)\](?P<row>\[.*\])?)?"
                         r"(?:\s+in\s+(?P<range>\S+:\S+)|\s+slack\s+(?P<slack>\S+))*")
# Floats without a range must be "moderate". The judge takes that word widely.
MODERATE = "-1000:1000"


def code_for(kernel: Kernel, declaration: re.Match[str], role: str) -> str:
    kind, name, row = declaration["type"], declaration["name"], declaration["row"] or ""
    low, high = (declaration["range"] or kernel.options.get("range", MODERATE)).split(":")
    if not declaration["range"]:
        low, high = (f"judge_is_float({kind}) ? {end} : {sign}inf"
                     for end, sign in ((low, "-"), (high, "")))
    limits = re.sub(r"\binf\b", "__builtin_inf()", f"{low}, {high}")
    buffer = (f"judge_buffer(({declaration['length'] or 1}) * sizeof({kind}{row}), "
              f"judge_type_of({kind}), judge_{role}, {limits}, {declaration['slack'] or 0})")
    if declaration["length"]:
        return f"{kind} (*{name}){row} = ({kind} (*){row}){buffer};\n"
    # A scalar is a name for its buffer.
    return f"{kind}* judge_{name} = ({kind}*){buffer};\n#define {name} (*judge_{name})\n"


def random_custom_cases(kernel: Kernel, count: int, chance: random.Random) -> list[Case]:
    sizes = list(limits_in(kernel.text("sizes"))) or ["n"]
    code = "size_t vlenb = judge_vlenb();\n"
    code += "".join(f"size_t {name} = (size_t)row[{index}];\n" for index, name in enumerate(sizes))
    inputs = []
    for key, role in ROLES.items():
        for text in filter(None, map(str.strip, ";".join(kernel.values(key)).split(";"))):
            if not (declaration := DECLARATION.fullmatch(text)):
                raise Unusable(f"the judge cannot read the declaration '{text}'")
            code += code_for(kernel, declaration, role)
            if "read" in role:
                inputs.append(Input(declaration["name"], []))
    setup, call, after = map(kernel.text, ("setup", "call", "after"))
    code += f"{{ {setup}; }}\njudge_start_call();\n{{ {call}; }}\n{{ {after}; }}\n"
    cases = []
    for _ in range(count):
        (descriptor,) = random_case(kernel, chance)
        values = [int(value) for value in descriptor.split("x")]
        cases.append(Case([*kernel.cases, descriptor], [*values], inputs, math.prod(values), code))
    return cases
