"""--dump, inputs from NumPy files, and --shrink."""

import shlex

import numpy as np
import pytest

from tool import BUILD, passing, refusal, run

PLANTED = f"--backend={BUILD / 'tests' / 'planted' / 'planted'}"


def arrays(folder):
    return {path.stem: np.load(path) for path in folder.glob("*.npy")}


@pytest.mark.parametrize("name, dtype", [
    ("f32", np.float32), ("f16", np.float16), ("bf16", np.float32), ("s32", np.int32),
    ("s8", np.int8), ("u8", np.uint8),
])
def test_a_dump_is_in_logical_order_and_agrees_with_numpy(tmp_path, name, dtype):
    passing(f"--dump=new/dump --binary alg=max sdt={name}:{name} ddt={name} stag=aBx8b:axb "
            "2x3x50:1x3x50", cwd=tmp_path)
    found = arrays(tmp_path / "new/dump/0")
    outputs = ["dst.expected", "dst.low", "dst.high", "dst.actual"]
    assert set(found) == {"src", "src1", *outputs}
    assert {array.dtype for array in found.values()} == {np.dtype(dtype)}
    assert (found["src"].shape, found["src1"].shape) == ((2, 3, 50), (1, 3, 50))
    assert len(np.unique(found["src"])) > 50
    for output in outputs:
        np.testing.assert_array_equal(found[output], np.maximum(found["src"], found["src1"]))


def test_a_dump_has_every_output_of_every_target_and_nothing_stale(tmp_path):
    passing("--dump=. --binary 4:4", cwd=tmp_path)
    passing("--dump=. --vlen=128,512 --bnorm src=1,3 mb2ic1", cwd=tmp_path)
    found = arrays(tmp_path / "0")
    assert set(found) == {"src"} | {
        f"{output}.{part}" for output in ["dst", "mean", "var"]
        for part in ["expected", "low", "high", "actual.rvv-128", "actual.rvv-512"]
    }
    assert found["mean.actual.rvv-512"].tolist() == [[2]]
    assert (tmp_path / "0/case.txt").read_text() == "--bnorm --src=1,3 ic1\n"


def test_a_matrix_is_dumped_as_it_is_stored(tmp_path):
    passing("--dump=. --matrix alg=transpose 2x3 alg=copy_ld ld=9 4x2", cwd=tmp_path)
    transposed = arrays(tmp_path / "0")
    np.testing.assert_array_equal(transposed["dst.actual"], transposed["src"].T)
    assert arrays(tmp_path / "1")["dst.actual"].shape == (2, 4)


def test_a_dump_shows_a_fault_and_its_inputs_reproduce_it(tmp_path):
    settings = {"cwd": tmp_path, "env": {"BENCHRVV_FAULT": "wrapping_s8_add"}}
    case = f"{PLANTED} --binary sdt=s8:s8 ddt=s8"
    first = run(f"--dump=. {case} 300:300", **settings).case
    found = arrays(tmp_path / "0")
    np.testing.assert_array_equal(found["dst.actual"], found["src"] + found["src1"])
    wrong = np.count_nonzero(found["dst.actual"] != found["dst.expected"])
    again = run(f"{case} src=@0/src.npy src1=@0/src1.npy 300:300", **settings).case
    assert wrong == first["check"]["mismatches"] == again["check"]["mismatches"] > 0


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    assert "--dump cannot make file/a" in refusal("--dump=file/a --eltwise 4", cwd=tmp_path)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", "<f2 <f4 >f4 <f8 i1 <i2 >i4 <i8 u1 ?".split())
def test_any_plain_array_is_an_input(tmp_path, dtype, order):
    values = (np.arange(24).reshape(2, 3, 4) - 5).astype(dtype, order=order)
    np.save(tmp_path / "a.npy", values)
    case = passing("--binary src=@a.npy src1=0 stag=axb:any 2x3x4:1", cwd=tmp_path).case
    assert case["outputs"]["dst"] == values.astype(float).ravel().tolist()


def test_an_array_is_found_beside_its_batch_file(tmp_path):
    np.save(tmp_path / "a.npy", np.array([6e-8, -np.inf, np.nan], np.float16))
    (tmp_path / "batch").write_text("--binary src=@a.npy src1=0 3:1")
    outputs = passing(f"--batch={tmp_path / 'batch'}").case["outputs"]
    assert outputs["dst"] == [pytest.approx(2**-24), "-inf", "nan"]


@pytest.mark.parametrize("array, damage, cause", [
    (np.zeros((3, 2)), None, "has the shape 3x2, but its tensor has 2x3"),
    (np.zeros(7), None, "only 6 elements"),
    (np.zeros(0), None, "no values"),
    (np.zeros(6, complex), None, "'<c16' is not a float"),
    (np.zeros(6, "f4,f4"), None, "plain array"),
    (np.zeros(6), slice(-1), "cut short"),
    (np.zeros(6), slice(1, None), "not a .npy file"),
])
def test_an_unsuitable_array_is_refused(tmp_path, array, damage, cause):
    path = tmp_path / "a.npy"
    np.save(path, array)
    path.write_bytes(path.read_bytes()[damage or slice(None)])
    assert cause in refusal("--eltwise src=@a.npy 2x3", cwd=tmp_path)


@pytest.mark.parametrize("fault, case, most_elements, gone", [
    ("wrapping_s8_add", "--binary sdt=s8:s8 ddt=s8 stag=axb:any 4x9x31:4x9x31", 1, "--stag"),
    ("relu_drops_nan", "--eltwise tag=axb 16x3x24x24_nlayer", 1, "--tag"),
    ("layouts_assumed_equal", "--binary stag=ab:ba alg=add 37x35:37x35", 4, "--alg"),
    ("one_pass_variance", "--bnorm flags=CH mb4ic30ih9", 4, "--flags"),
    ("crash", "--eltwise alg=abs 5x7x9", 1, "x"),
])
def test_a_shrunk_case_is_small_and_fails_alike(fault, case, most_elements, gone):
    env = {"BENCHRVV_FAULT": fault}
    result = run(f"{PLANTED} --shrink {case}", env=env)
    assert f"shrunk: {result.case['shrunk']}\n" in result.stderr
    words = shlex.split(result.case["shrunk"])
    first_option = next(index for index, word in enumerate(words) if word.startswith("--"))
    shrunk = run(shlex.join(words[first_option:]), env=env).case
    assert shrunk["failure"] == result.case["failure"]
    assert shrunk["elements"] <= most_elements
    assert "--src=" in shrunk["case"] and len(shrunk["case"]) < 100
    assert gone not in shrunk["case"]


@pytest.mark.parametrize("threads", ["--threads=4", "--ctx-exe=4"])
def test_shrinking_keeps_the_threads_that_a_fault_needs(threads):
    command = f"{PLANTED} --shrink --eltwise {threads} alg=abs 4099"
    shrunk = run(command, env={"BENCHRVV_FAULT": "split_loses_elements"}).case["shrunk"]
    assert threads in shrunk and shrunk.endswith(" --src=1 1")


def test_a_passing_case_is_not_shrunk():
    assert "shrunk" not in passing("--shrink --eltwise 100").case
