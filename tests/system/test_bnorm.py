"""Statistics on data chosen against the way that our kernels compute them."""

import numpy
import pytest
from tool import passing


@pytest.mark.parametrize("tag", ["abx", "axb"])
def test_a_misleading_start_of_each_channel_does_not_spoil_the_variance(tmp_path, tag):
    values = numpy.random.default_rng(1).normal(0, 1e-3, (1, 3, 200_000)).astype(numpy.float32)
    values[:, :, :4] = 3e4
    values[:, 1, :7000] = 1e4
    numpy.save(tmp_path / "src.npy", values)
    passing(f"--tolerance=tight --vlen=128,1024 --bnorm --tag={tag} --src=@{tmp_path}/src.npy "
            "mb1ic3iw200000")


def test_a_channel_of_ten_million_values():
    passing("--tolerance=tight --bnorm --flags=CH mb1ic2iw10000000")


def test_a_variance_of_zero_without_epsilon_gives_infinities():
    command = "--bnorm --flags=G --src=1,-1 --mean=0 --var=0 mb2ic1eps0"
    assert passing(command).case["outputs"]["dst"] == ["inf", "-inf"]


def test_backward_on_inline_values_sees_the_forward_pass():
    def outputs(options):
        return passing(f"--bnorm --dir=BWD_DW {options} --src=1,2,3,4 mb4ic1eps0").case["outputs"]

    plain = outputs("--flags=CH --scale=1 --diff-dst=1")
    assert plain == {"diff_src": [0, 0, 0, 0], "diff_scale": [0], "diff_shift": [4]}
    gated = "--flags=CHR --scale=1 --diff-dst=1,10,100,1000"
    assert outputs(gated)["diff_shift"] == [1100]
    assert outputs(f"{gated} --shift=1")["diff_shift"] == [1110]
    assert outputs(f"{gated} --mean=3.5")["diff_shift"] == [1000]


@pytest.mark.parametrize("threads", [1, 3])
def test_rows_of_many_channels_in_bands_of_every_height(threads):
    result = passing(f"--vlen=128,1024 --threads={threads} --bnorm --tag=axb --dir=FWD_D,BWD_DW "
                     "--flags=CH,CHA mb1ic200iw270 mb1ic601iw135 mb3ic1100 --tag=abx mb150ic99iw3")
    assert [case["status"] for case in result.cases] == ["passed"] * 32
