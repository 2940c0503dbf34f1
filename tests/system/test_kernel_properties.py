"""The RVV kernels on seeded random problems: ranks, shapes, layouts, broadcasts, types, post-ops
and threads. BENCHRVV_PROPERTY_SEED and BENCHRVV_PROPERTY_CASES draw other, or more, of them."""

import math
import os
import random
import re

import pytest

from choices import FLOATS, TYPES
from tool import SOURCE, passing

SEED = os.environ.get("BENCHRVV_PROPERTY_SEED", "1")
CASES = int(os.environ.get("BENCHRVV_PROPERTY_CASES", "120"))
# Families whose own tests draw smaller problems get fewer here.
SHARES = {"eltwise": 1, "binary": 1, "matrix": 1, "bnorm": 1, "softmax": 0.3, "lnorm": 0.3}

LETTERS = "abcdefghijkl"
SIZES = [1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 16, 17, 28, 33, 49, 64, 100, 129, 260, 700, 2100, 4500]


def names_in(header, macro):
    text = (SOURCE / "src/kernels/api/benchrvv" / header).read_text()
    return re.findall(r"X\((\w+)", text.split(f"#define {macro}(X)")[1].split("\n\n")[0])


ELTWISE = names_in("ops/eltwise.hpp", "BENCHRVV_ELTWISE_ALGORITHMS")
BINARY = names_in("ops/binary.hpp", "BENCHRVV_BINARY_ALGORITHMS")
MATRIX = names_in("ops/matrix.hpp", "BENCHRVV_MATRIX_OPERATIONS")


def joined(numbers):
    return "x".join(map(str, numbers))


class Draw(random.Random):
    def chance(self, probability):
        return self.random() < probability

    def shape(self, ranks=(1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 9, 12)):
        room = self.choice([200, 3000, 20000])
        sizes = []
        rank = self.choice(ranks)
        for _ in range(rank):
            most = room if rank < 6 else min(room, 4)
            sizes.append(self.choice([size for size in SIZES if size <= most]))
            room //= sizes[-1]
        self.shuffle(sizes)
        return sizes

    def order(self, rank):
        letters = list(LETTERS[:rank])
        if self.chance(0.3):
            self.shuffle(letters)
        elif rank > 2 and self.chance(0.4):
            letters.append(letters.pop(1))
        return "".join(letters)

    def tag(self, rank):
        tag = self.order(rank)
        blocked = self.choices(LETTERS[:min(rank, 3)], k=self.choice([0, 0, 0, 0, 1, 1, 2]))
        blocks = "".join(f"{self.choice([2, 3, 4, 8, 16])}{letter}" for letter in blocked)
        return "".join(c.upper() if c in blocked else c for c in tag) + blocks

    def strides(self, shape):
        strides = [0] * len(shape)
        stride = self.choice([1, 1, 1, 2])
        for letter in reversed(self.order(len(shape))):
            dimension = LETTERS.index(letter)
            strides[dimension] = stride
            stride = stride * shape[dimension] + self.choice([0, 0, 1, 5])
        return joined(strides)

    def broadcast(self, shape, probability):
        if not self.chance(probability):
            return shape
        return [1 if self.chance(0.5) else size for size in shape]

    def parameters(self, algorithm):
        alpha, beta = (self.choice([0, 1, 0.25, 0.1, 2, -0.5, round(self.uniform(-3, 3), 3)])
                       for _ in range(2))
        if algorithm.startswith("clip"):
            return sorted([alpha, 3 * beta])
        if algorithm in ("relu_dst", "elu_dst"):
            return abs(alpha), beta
        return (alpha or 1) if algorithm == "soft_relu" else alpha, beta

    def binary_post_op(self, rank):
        algorithm, mask = self.choice(BINARY), self.randrange(1 << rank)
        if algorithm == "select":
            return f"select:{self.choice(TYPES)}.{mask}:{self.randrange(1 << rank)}"
        return f"{algorithm}:{self.choice(TYPES)}:{mask}:{self.tag(rank)}"

    def eltwise_post_op(self):
        algorithm = self.choice(ELTWISE + ["clip"] * 5)
        alpha, beta = self.parameters(algorithm)
        return "relu" if self.chance(0.3) else f"{algorithm}:{alpha}:{beta}"

    def eltwise(self):
        shape, algorithm = self.shape(), self.choice(ELTWISE + ELTWISE[:9])
        data_type = "f32" if algorithm == "round" else self.choice(TYPES)
        backward = algorithm != "round" and self.chance(0.3)
        yield "alg={} alpha={} beta={}".format(algorithm, *self.parameters(algorithm))
        yield f"dt={data_type} dir={'BWD_D' if backward else 'FWD_D'}"
        yield f"tag={self.tag(len(shape))}"
        if (not backward or algorithm.endswith("_dst")) and self.chance(0.3):
            yield "inplace=true"
        if not backward and self.chance(0.3):
            chain = (self.binary_post_op(len(shape)) for _ in range(self.randint(1, 3)))
            yield "attr-post-ops=" + "+".join(chain)
        if not backward and self.chance(0.15):
            mask = self.choice(["any", "undef", self.order(len(shape))])
            offset = self.choice([0, 7, 2**33 + 5])
            yield f"attr-dropout={self.choice([0.1, 0.5])}:{self.randrange(2**40)}:{mask}:{offset}"
        yield joined(shape)

    def binary(self):
        full = self.shape()
        rank = len(full)
        left, right = self.broadcast(full, 0.2), self.broadcast(full, 0.6)
        shape = list(map(max, left, right))
        types = self.choice([["f32"] * 3, [self.choice(TYPES)] * 3, self.choices(TYPES, k=3),
                             self.choices(["s8", "u8"], k=3)])
        yield "alg={} sdt={}:{} ddt={}".format(self.choice(BINARY + BINARY[:3]), *types)
        in_place = left == shape and types[0] == types[2] and self.chance(0.2)
        if not in_place and self.chance(0.2):
            yield "strides=" + ":".join(map(self.strides, (left, right, shape)))
        else:
            yield f"stag={self.tag(rank)}:{'any' if self.chance(0.6) else self.tag(rank)}"
            yield "inplace=true" if in_place else f"dtag={self.choice(['any', self.tag(rank)])}"
        if self.chance(0.3):
            scales = self.choices([1, 0.5, 0.25, 3, 0.37], k=2)
            yield "attr-scales=src:common:{}+src1:common:{}".format(*scales)
        steps = [self.eltwise_post_op, self.eltwise_post_op, lambda: self.binary_post_op(rank)]
        if left == shape and not in_place:
            zero_point = 0 if types[2] in FLOATS else 3
            steps.append(lambda: f"sum:{self.choice([1, 0.5])}:{self.choice([0, zero_point])}")
        if self.chance(0.5):
            chain = (self.choice(steps)() for _ in range(self.randint(1, 4)))
            yield "attr-post-ops=" + "+".join(chain)
        yield f"{joined(left)}:{joined(right)}"

    def matrix(self):
        operation = self.choice(MATRIX + ["transpose", "tiled_broadcast"] * 3)
        m, n = self.shape(ranks=[2])
        if operation == "tiled_broadcast":
            block = (math.gcd(size, self.randint(1, 64)) for size in (m, n))
            yield f"alg=1D_2D block={joined(block)}"
        else:
            yield f"alg={operation}"
        if operation.endswith("_ld"):
            yield f"ld={m + self.choice([0, 1, 3, 16])}"
        if operation.endswith("_const_ld"):
            yield "bias=1.25"
        yield f"{m}x{n}"

    def bnorm(self):
        shape = self.shape(ranks=[2, 3, 4, 4, 5])
        direction = self.choice(["FWD_I", "FWD_D", "BWD_D", "BWD_DW"])
        flags = "".join(flag for flag in "GCH" if self.chance(0.5)) + self.choice(["", "R", "A"])
        quantized = direction == "FWD_I" and "G" in flags
        yield f"dir={direction} flags={flags} dt={self.choice(FLOATS + ['s8'] * quantized)}"
        if self.chance(0.2):
            yield f"strides={self.strides(shape)}:{self.strides(shape)}"
        else:
            yield f"tag={self.tag(len(shape))} inplace={self.choice(['false', 'true'])}"
        if direction == "FWD_I" and self.chance(0.2):
            yield "attr-post-ops=relu:0.25"
        names = ["mb", "ic"] + ["id", "ih", "iw"][5 - len(shape):]
        yield "".join(f"{name}{size}" for name, size in zip(names, shape))

    def rows(self, shape, backward, types, tags):
        """What softmax and lnorm share. `types` and `tags` spell a source's and a result's."""
        pair = self.choice([["f32"] * 2, [self.choice(FLOATS)] * 2, self.choices(TYPES, k=2)])
        yield types.format(*pair)
        if self.chance(0.2):
            yield f"strides={self.strides(shape)}:{self.strides(shape)}"
        elif pair[0] == pair[1] and self.chance(0.3):
            yield tags.format(self.tag(len(shape)), "any") + " inplace=true"
        else:
            yield tags.format(self.tag(len(shape)), self.choice(["any", self.tag(len(shape))]))
        if not backward and self.chance(0.2):
            yield f"attr-post-ops={self.binary_post_op(len(shape))}+{self.eltwise_post_op()}"

    def softmax(self):
        shape, backward = self.shape(), self.chance(0.3)
        yield f"alg={self.choice(['softmax', 'logsoftmax', 'softmax_inf_as_zero'])}"
        yield f"dir={'BWD_D' if backward else 'FWD_I'} axis={self.randrange(len(shape))}"
        yield from self.rows(shape, backward, "sdt={} ddt={}", "stag={} dtag={}")
        yield joined(shape)

    def lnorm(self):
        shape = self.shape(ranks=[2, 2, 3, 3, 4, 5])
        direction = self.choice(["FWD_I", "FWD_D", "BWD_D", "BWD_DW"])
        flags = "".join(flag for flag in "GCHM" if self.chance(0.4))
        yield f"dir={direction} flags={flags}"
        yield f"stat_tag={self.choice(['any', self.tag(len(shape) - 1)])}"
        yield from self.rows(shape, direction.startswith("BWD"), "dt={}:{}", "tag={}:{}")
        yield joined(shape)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("driver", SHARES)
def test_random_problems_pass(driver, threads, tmp_path):
    draw = Draw(f"{SEED} {driver} {threads}")
    count = int(CASES * SHARES[driver]) // (1 if threads == 1 else 4)
    batch = tmp_path / "random"
    cases = (" ".join(getattr(draw, driver)()) for _ in range(count))
    batch.write_text("".join(f"--reset {case}\n" for case in cases))
    result = passing(
        f"--tolerance=tight --{driver} --vlen=128,1024 --threads={threads} --batch={batch}")
    assert [case["case"] for case in result.cases if case["status"] != "passed"] == []
    assert len(result.cases) == 2 * count
