"""benchdnn's own batch files, which are not part of this project.

BENCHRVV_BENCHDNN_DIR names a folder with inputs/DRIVER/ (from oneDNN's tests/benchdnn) and
expected/NAME.cases.gz (the repro lines that benchdnn lists for --batch=NAME).
"""

import os
import shlex
from pathlib import Path

import pytest

SETTING = os.environ.get("BENCHRVV_BENCHDNN_DIR", "")
FOLDER = Path(SETTING)

needs_folder = pytest.mark.skipif(not SETTING, reason="BENCHRVV_BENCHDNN_DIR is not set")


def batch_arguments(name):
    driver = name.split("_")[1]
    return f"--{driver} " + shlex.quote(f"--batch={FOLDER / 'inputs' / driver / name}")
