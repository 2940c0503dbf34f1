"""The types and the targets that the tests of several families go through."""

import pytest

FLOATS = ["f32", "f16", "bf16"]
TYPES = FLOATS + ["s32", "s8", "u8"]
BACKENDS = pytest.mark.parametrize("backend", ["rvv", "scalar"])
TARGETS = pytest.mark.parametrize("target", ["--vlen=128", "--vlen=1024", "--backend=scalar"])
