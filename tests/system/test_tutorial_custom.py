"""The commands of docs/tutorial-custom.md print what the page says that they print."""

import re
import shutil

import pytest

from tool import SOURCE
from tutorial import check_step, read_page, steps_of

EXAMPLE = SOURCE / "examples/quantized_dot"
PAGE = read_page("tutorial-custom.md")
STEPS = steps_of(PAGE)
STATUSES = [0, 1, 0, 0, 1]


@pytest.mark.parametrize("step, status", enumerate(STATUSES))
def test_a_step(step, status, tmp_path):
    check_step(STEPS[step], status, shutil.copytree(EXAMPLE, tmp_path / "copy"))


def test_every_step_is_run():
    assert len(STEPS) == len(STATUSES)


@pytest.mark.parametrize("language, file", [("toml", "benchrvv.toml"), ("c", "dot.c")])
def test_the_page_quotes_the_example(language, file):
    quoted = "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))
    assert quoted
    assert " ".join(quoted.split()) in " ".join((EXAMPLE / file).read_text().split())
