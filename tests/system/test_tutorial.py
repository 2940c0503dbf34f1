"""The commands of the README and of docs/tutorial.md print what those pages say."""

import shutil

import pytest

from tool import SOURCE
from tutorial import check_step, read_page, steps_of

STEPS = steps_of(read_page("tutorial.md"))


@pytest.mark.parametrize("step, status", enumerate([1, 1, 0, 0, 0]))
def test_a_step(step, status):
    check_step(STEPS[step], status, SOURCE)


def test_every_step_is_run():
    assert len(STEPS) == 5


def test_the_first_screen_of_the_readme(tmp_path):
    shutil.copytree(SOURCE / "examples", tmp_path / "examples")
    page = (SOURCE / "README.md").read_text().replace("scripts/run", "benchrvv")
    for step, status in zip(steps_of(page), [1, 0], strict=True):
        check_step(step, status, tmp_path)
