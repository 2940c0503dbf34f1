"""The commands of docs/tutorial.md print what the page says that they print."""

import pytest

from tool import SOURCE
from tutorial import check_step, read_page, steps_of

STEPS = steps_of(read_page("tutorial.md"))


@pytest.mark.parametrize("step, status", enumerate([1, 1, 0, 0, 0]))
def test_a_step(step, status):
    check_step(STEPS[step], status, SOURCE)


def test_every_step_is_run():
    assert len(STEPS) == 5
