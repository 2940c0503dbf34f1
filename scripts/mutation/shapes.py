"""Random cases for a kernel. On purpose they share nothing with the sweep."""

import math
import random
import re

from .project import Kernel, Unusable

# The most elements of a case, and how often a case has that limit.
BUDGETS = {2_000: 970, 30_000: 24, 300_000: 6}
CHANNELS_LAST = ("axb", "nhwc", "acdb")
UNLIMITED = range(1, 1 << 40)
Limit = range | list[int]


def limits_in(text: str) -> dict[str, Limit]:
    """Reads the value of --sizes."""
    limits: dict[str, Limit] = {}
    for entry in filter(None, text.replace(" ", "").split(";")):
        name, _, values = entry.partition("=")
        if match := re.fullmatch(r"(?:(-?\d*):(-?\d*))?(?:/(\d+))?", values):
            step = int(match[3] or 1)
            lowest = math.ceil(int(match[1] or 1) / step) * step
            limits[name] = range(lowest, int(match[2] or UNLIMITED.stop) + 1, step)
        else:
            limits[name] = sorted(map(int, values.split(",")))
    return limits


class Draw:
    """Makes one case. A size that the call does not name is 1, and an option that is set stays."""

    def __init__(self, kernel: Kernel, chance: random.Random) -> None:
        self.names, self.options = kernel.names, kernel.options
        self.limits = limits_in(kernel.text("sizes"))
        self.chance = chance
        (self.budget,) = chance.choices(list(BUDGETS), list(BUDGETS.values()))
        self.is_large = self.budget > min(BUDGETS)
        self.words: list[str] = []

    def within_limits(self, name: str, value: int) -> int:
        if name not in self.limits:
            return value
        limit = self.limits[name]
        if isinstance(limit, list) or not limit.start <= value < limit.stop:
            return self.chance.choice(limit[:8] if len(limit) > 1 << 20 else limit)
        return value - (value - limit.start) % limit.step

    def size(self, name: str) -> int:
        """Takes its share of the budget. A large case spends most of that on its first size."""
        least = self.budget / 8 if self.is_large else 1
        self.is_large = False
        value = int(math.exp(self.chance.uniform(math.log(least), math.log(self.budget + 1))))
        if self.chance.random() < 0.25:
            step = 1 << self.chance.randrange(value.bit_length())
            value = max(1, value - value % step + self.chance.randint(-1, 1))
        value = self.within_limits(name, value)
        self.budget = max(1, self.budget // max(value, 1))
        return value

    def sizes(self, *names: str) -> list[int]:
        order = self.chance.sample(names, len(names))
        values = {name: self.size(name) if name in self.names else 1 for name in order}
        return [values[name] for name in names]

    def few(self, name: str, values: list[int], otherwise: int) -> int:
        if name in self.names or name in self.limits:
            return self.within_limits(name, self.chance.choice(values))
        return otherwise

    def set(self, option: str, value: object) -> None:
        if option not in self.options:
            self.words.append(f"--{option}={value}")

    def real(self) -> float:
        return self.chance.choice([0, 1, -1, 0.5, 2, *(self.chance.gauss(0, 2) for _ in range(7))])

    def is_unsigned(self, tensor: str) -> bool:
        types = self.options.get("ddt" if tensor == "dst" else "sdt", self.options.get("dt", ""))
        return types.split(":")[0 if tensor == "src" else -1] == "u8"

    def add_parameters(self) -> None:
        for name in sorted(self.names & {"alpha", "beta", "bias"}):
            self.set(name, f"{self.real():.6g}")
        if "eps" in self.names:
            self.set("eps", f"{10 ** self.chance.uniform(-8, 0):.3g}")
        if "power" in self.names:
            self.set("p", self.chance.choice([1, 2, 3, 1.5]))
        scales, points = [], []
        for tensor in ("src", "src1", "dst"):
            if f"{tensor}_scale" in self.names:
                exponent = round(self.chance.uniform(-8, 2), self.chance.choice([0, 4, 4]))
                scales.append(f"{tensor}:common:{2 ** exponent:.8g}")
            if f"{tensor}_zero_point" in self.names:
                point = self.chance.choice([0, 128, 255, *self.chance.sample(range(256), 7)])
                point -= 0 if self.is_unsigned(tensor) else 128
                point = self.within_limits(f"{tensor}_zero_point", point)
                points.append(f"{tensor}:common:{point}")
        for option, entries in (("attr-scales", scales), ("attr-zero-points", points)):
            if entries:
                self.set(option, "+".join(entries))

    def array(self) -> list[int]:
        """The sizes of [rows][cols][inner]."""
        if "cols" not in self.names:
            return [1, self.size("n"), 1]
        return self.sizes("rows", "cols", "inner")

    def flat(self) -> str:
        return "{}x{}".format(*self.array())

    def binary(self) -> str:
        rows, cols, _ = self.array()
        broadcasts = {"src1_scalar": "1x1", "src1_row": f"1x{cols}", "src1_column": f"{rows}x1"}
        named = [shape for name, shape in broadcasts.items() if name in self.names]
        return f"{rows}x{cols}:{named[0] if named else f'{rows}x{cols}'}"

    def with_inner(self) -> str:
        return "{}x{}x{}".format(*self.array()) if "inner" in self.names else self.flat()

    def reduction(self) -> str:
        return "{0}x{1}x{2}:{0}x1x{2}".format(*self.array())

    def prelu(self) -> str:
        return "{0}x{1}x{2}:1x{1}x1".format(*self.array())

    def reorder(self) -> str:
        if re.search(r":(1|per_dim_0)\b", self.options.get("attr-scales", "")):
            return "{1}x{2}".format(*self.array())
        return self.with_inner()

    def matrix(self) -> str:
        rows, cols, _ = self.array()
        if "ld" in self.names:
            self.set("ld", cols + self.chance.choice([0, 1, self.chance.randint(2, 70)]))
        return f"{cols}x{rows}"

    def bnorm(self) -> str:
        return "mb{}ic{}ih1iw{}".format(*self.array())

    def gnorm(self) -> str:
        last = self.options.get("tag") in CHANNELS_LAST
        images, groups, pixels = self.sizes("rows", "groups", "pixels" if last else "inner")
        channels = self.size("cols")
        if "groups" not in self.names:
            groups, channels = channels, 1
        return f"mb{images}g{groups}ic{groups * channels}ih1iw{pixels}"

    def pool(self) -> str:
        axes = [axis for axis in "dhw" if f"i{axis}" in self.names]
        images = self.few("mb", [1, 1, 2, 3], 1)
        # Each output takes many taps.
        self.budget //= 4 * images
        channels, *inputs = self.sizes("planes" if "planes" in self.names else "channels",
                                       *(f"i{axis}" for axis in axes))
        text = f"mb{images}ic{channels}"
        taps, stride, padding, dilation = 0, 1, 0, 0
        for axis, size in zip(axes, inputs):
            # What the call does not name for the width is the height's.
            taps = self.few(f"k{axis}", [1, 2, 2, 3, 3, 3, 4, 5, 7, 9], taps or size)
            stride = self.few(f"s{axis}", [1, 1, 2, 2, 3, 4, 5], stride)
            padding = self.few(f"p{axis}", [0, 0, 0, 1, 1, 1, 2, 3, 5], padding)
            dilation = self.few(f"d{axis}", [0, 0, 1, 2, 3], dilation)
            span = (taps - 1) * (dilation + 1) + 1
            size = self.within_limits(f"i{axis}", max(size, span - 2 * padding))
            far = self.chance.choice([padding, 0, padding + stride - 1])
            far = far if f"o{axis}" in self.names else padding
            output = max(1, (size + padding + far - span) // stride + 1)
            numbers = zip("iokspd", (size, output, taps, stride, padding, dilation))
            text += "".join(f"{key}{axis}{number}" for key, number in numbers)
        return text

    def custom(self) -> str:
        names = list(self.limits) or ["n"]
        self.names = set(names)
        return "x".join(map(str, self.sizes(*names)))


DESCRIPTORS = {
    "eltwise": Draw.flat, "lnorm": Draw.flat, "softmax": Draw.with_inner, "binary": Draw.binary,
    "reduction": Draw.reduction, "prelu": Draw.prelu, "reorder": Draw.reorder, "pool": Draw.pool,
    "matrix": Draw.matrix, "bnorm": Draw.bnorm, "gnorm": Draw.gnorm, "custom": Draw.custom,
}


def random_case(kernel: Kernel, chance: random.Random) -> list[str]:
    """Options, and then a descriptor. The case may be one that benchrvv skips."""
    if kernel.driver not in DESCRIPTORS:
        raise Unusable(f"there are no random cases for --{kernel.driver}")
    draw = Draw(kernel, chance)
    if kernel.driver != "custom":
        draw.add_parameters()
    descriptor = DESCRIPTORS[kernel.driver](draw)
    return [*draw.words, descriptor]
