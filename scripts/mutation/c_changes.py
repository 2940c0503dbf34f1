"""Every small change to C or C++. They are made to tokens, and the compiler sorts out nonsense."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .assembly_changes import changes_in_instructions
from .changes import Change, confused_with, neighbours_of

TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|(?P<directive>^[ \t]*\#(?:\\\n|.)*)
    |(?P<token>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d(?:[eEpP][-+]|[\w.])*|\w+
    |->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|[^\s\\])""", re.MULTILINE | re.VERBOSE)
REPLACEMENTS = {
    "comparison": {"<": "<= >", "<=": "< ==", ">": ">= <", ">=": "> ==", "==": "!= <= >=",
                   "!=": "== >", "&&": "||", "||": "&&"},
    "operator": {"+": "-", "-": "+", "*": "+ /", "/": "* %", "%": "/", "&": "|", "|": "& ^",
                 "<<": ">>", ">>": "<<", "+=": "= -=", "-=": "+=", "*=": "= /=", "/=": "*=",
                 "|=": "=", "++": "--", "--": "++"},
    "type": {"size_t": "uint16_t", "ptrdiff_t": "size_t int16_t", "int": "unsigned short",
             "int64_t": "int32_t", "int32_t": "uint32_t int16_t", "uint32_t": "int32_t uint16_t",
             "int16_t": "uint16_t int8_t", "uint16_t": "int16_t", "int8_t": "uint8_t",
             "uint8_t": "int8_t", "float": "_Float16", "double": "float"},
    "constant": {"INFINITY": "0.0f 1e30f 3.402823466e38f", "FLT_MAX": "0.0f 1e30f", "NAN": "0.0f",
                 "INT8_MIN": "-127 0", "INT8_MAX": "126", "UINT8_MAX": "254", "INT16_MAX": "32766",
                 "INT16_MIN": "-32767 0", "INT32_MIN": "0", "INT32_MAX": "0"},
}
# An intrinsic's suffix, the kind of change, the new suffix, and the arguments that then go. There
# are two rows where it depends on the intrinsic whether the destination is an operand anyway.
SUFFIXES: list[tuple[str, str, str, list[int]]] = [
    ("_tu", "policy", "", [0]), ("_tu", "policy", "", []), ("_tumu", "policy", "_tum", []),
    ("_tumu", "policy", "_mu", []), ("_mu", "policy", "_m", [1]), ("_mu", "policy", "", [1]),
    ("_mu", "policy", "", []), ("_tumu", "mask", "_tu", [0]), ("_mu", "mask", "", [0, 1]),
    ("_mu", "mask", "", [0]), ("_m", "mask", "", [0])]
TYPE = re.compile(r"\w+_t|int|unsigned|long|float|double|_Float16|char|bool")
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int

    def replaced(self, kind: str, text: str) -> Change:
        return Change(kind, self.start, self.end, text)


@dataclass
class Definition:
    """A function, a macro or a variable at the top of a file, from just after its name."""

    name: str
    tokens: list[Token]


def definitions_in(code: str) -> Iterator[Definition]:
    tokens: list[Token] = []
    depth = 0
    for match in TOKEN.finditer(code):
        if macro := re.match(r"\s*#\s*define\s+(\w+)", match["directive"] or ""):
            body = TOKEN.finditer(code, match.start() + macro.end(), match.end())
            yield Definition(macro[1], [Token(one[0], *one.span()) for one in body if one["token"]])
        if not match["token"]:
            continue
        tokens.append(Token(match[0], *match.span()))
        if match[0] == "{" and depth == 0 and tokens[0].text in ("namespace", "extern"):
            tokens = []
            continue
        depth = max(0, depth + (match[0] in OPENING) - (match[0] in CLOSING))
        if depth == 0 and match[0] in (";", "}"):
            for index, token in enumerate(tokens[1:], 1):
                name = tokens[index - 1].text
                if token.text in ("(", "[", "=") and re.match(r"(?!__attribute__)\w", name):
                    yield Definition(name, tokens[index:])
                    break
            tokens = []


def names_reached(start: str, codes: list[str]) -> set[str]:
    """The words of `start`, and of every definition that they lead to."""
    definitions = [definition for code in codes for definition in definitions_in(code)]
    names: set[str] = set()
    found = set(re.findall(r"\w+", start))
    while found := found - names:
        names |= found
        found = {token.text for definition in definitions if definition.name in found
                 for token in definition.tokens}
    return names


class Mutator:
    """Makes the changes to one definition."""

    def __init__(self, code: str, tokens: list[Token]) -> None:
        self.code = code
        self.tokens = tokens

    def text(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def next_at_this_depth(self, index: int, wanted: tuple[str, ...]) -> int:
        """The first of the wanted tokens, or else the bracket that closes around `index`."""
        depth = 0
        while index < len(self.tokens) - 1:
            if depth == 0 and self.text(index) in wanted + CLOSING:
                break
            depth += (self.text(index) in OPENING) - (self.text(index) in CLOSING)
            index += 1
        return index

    def between(self, first: int, last: int) -> str:
        return self.code[self.tokens[first].start:self.tokens[last].end]

    def span(self, kind: str, first: int, last: int, text: str) -> Change:
        return Change(kind, self.tokens[first].start, self.tokens[last].end, text)

    def ends_a_value(self, index: int) -> bool:
        text = self.text(index)
        return bool(re.match(r"[\w.)\]]", text)) and text != "return" and not TYPE.fullmatch(text)

    def of_word(self, index: int) -> Iterator[Change]:
        token = self.tokens[index]
        if token.text in ("-", "!", "~") and not self.ends_a_value(index - 1):
            yield token.replaced("operator", "")
        elif token.text not in ("*", "&") or self.ends_a_value(index - 1):
            for kind, table in REPLACEMENTS.items():
                yield from (token.replaced(kind, new) for new in table.get(token.text, "").split())
        intrinsic = re.fullmatch(r"(__riscv_)([a-z\d]+)(\w*)", token.text)
        before, stem, after = intrinsic.groups() if intrinsic else ("", token.text, "")
        for kind, other in confused_with(stem):
            # The types of an intrinsic's arguments settle its signedness.
            if kind != "type":
                yield token.replaced(kind, before + other + after)

    def of_number(self, index: int) -> Iterator[Change]:
        token = self.tokens[index]
        if whole := re.fullmatch(r"(0x[\da-f]+|[1-9]\d*|0)([ul]*)", token.text, re.IGNORECASE):
            for other in neighbours_of(int(whole[1], 0)):
                yield token.replaced("constant", f"({other}{whole[2]})")
        elif real := re.fullmatch(r"(\.?\d.*?[\d.])([fF]?)", token.text):
            value = float.fromhex(real[1]) if "x" in real[1] else float(real[1])
            for wrong in (value * 1.001, value * 2, -value, 0.0) if value else (1.0, 0.001):
                yield token.replaced("constant", f"({wrong!r}{real[2]})")

    def of_call(self, index: int) -> Iterator[Change]:
        name = self.text(index)
        is_callable = name.isidentifier() and name not in ("for", "volatile", "asm", "__asm__")
        if not is_callable or self.text(index + 1) != "(" or self.text(index + 2) == ")":
            return
        arguments: list[str] = []
        last = index + 1
        while self.text(last) in ("(", ",") and last + 1 < len(self.tokens):
            first, last = last + 1, self.next_at_this_depth(last + 1, (",",))
            arguments.append(self.between(first, last - 1))

        def call(kind: str, function: str, values: list[str]) -> Change:
            return self.span(kind, index, last, f"{function}({', '.join(values)})")

        if name == "if":
            yield call("comparison", name, ["1"])
            yield call("comparison", name, ["0"])
        for place in range(len(arguments) - 1):
            swapped = [*arguments[:place], arguments[place + 1], arguments[place]]
            yield call("operand", name, swapped + arguments[place + 2:])
        for suffix, kind, other, lost in SUFFIXES:
            if name.startswith("__riscv_") and name.endswith(suffix):
                kept = [value for place, value in enumerate(arguments) if place not in lost]
                yield call(kind, name.removesuffix(suffix) + other, kept)
        if name.startswith("__riscv_vsetvl_"):
            yield call("operator", name.replace("vsetvl", "vsetvlmax"), [])
        elif re.search(r"^(__riscv_v(?!l|s[sue]|[fm]*mv)|f(abs|max|min)|sqrt)", name):
            yield self.span("dropped", index, last, f"({arguments[0]})")

    def of_statement(self, index: int) -> Iterator[Change]:
        is_declaration = self.text(index) == "const" or TYPE.fullmatch(self.text(index))
        is_simple = re.match(r"(?!(for|if|else|while|do)$)([a-zA-Z_*]|\+\+|--)", self.text(index))
        if is_simple and self.text(index - 1) in (";", "{", "}", ")", "else"):
            last = self.next_at_this_depth(index, (";",))
            if self.text(last) == ";" and not is_declaration:
                yield self.span("dropped", index, last, ";")
        if self.text(index) in ("+", "-") and self.ends_a_value(index - 1):
            stops = ("+", "-", ",", ";", "?", ":", "<", ">", "<=", ">=", "==", "!=", "&&", "||")
            yield self.span("dropped", index, self.next_at_this_depth(index + 1, stops) - 1, "")

    def of_variables(self) -> Iterator[Change]:
        """Each use of a variable becomes any other of its type that is in scope."""
        scopes: list[dict[str, str]] = [{}]
        declared = ""
        for index, token in enumerate(self.tokens):
            before = self.text(index - 1)
            types = {name: kind for scope in scopes for name, kind in scope.items()}
            if token.text == "{":
                scopes.append({})
            elif token.text == "}" and len(scopes) > 1:
                scopes.pop()
            elif TYPE.fullmatch(token.text):
                declared = token.text
            elif token.text == ";":
                declared = ""
            elif token.text.isidentifier() and before not in (".", "->"):
                is_pointer = before == "*" and self.text(index - 2) == declared
                follows_another = before == "," and self.text(index + 1) in ("=", ";")
                if declared and (before == declared or is_pointer or follows_another):
                    scopes[-1][token.text] = declared + "*" * is_pointer
                elif token.text in types:
                    yield from (token.replaced("operand", other) for other, kind in types.items()
                                if kind == types[token.text] and other != token.text)

    def of_strings(self) -> Iterator[Change]:
        if not any(token.text in ("asm", "__asm__") for token in self.tokens):
            return
        strings = [token for token in self.tokens if re.match(r'".*(\s|\\n)', token.text)]
        code = " ".join(token.text for token in strings)
        for token in strings:
            yield from changes_in_instructions(token.text[1:-1], token.start + 1, code)

    def changes(self) -> Iterator[Change]:
        for index in range(len(self.tokens)):
            for make in (self.of_word, self.of_number, self.of_call, self.of_statement):
                yield from make(index)
        yield from self.of_variables()
        yield from self.of_strings()


def changes_in_c(code: str, names: set[str]) -> Iterator[Change]:
    """Leaves out the definitions that are not among `names`."""
    for definition in definitions_in(code):
        if definition.name in names:
            yield from Mutator(code, definition.tokens).changes()
