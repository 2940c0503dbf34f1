"""`benchrvv merge` on real shards."""

import json

import pytest
from tool import passing, refusal, run

BATCH = "--backend=scalar-host --eltwise alg=relu,abs,exp dt=f32,s8,f64 1 70 3x500"


def without_times(document):
    del document["run"]["started"], document["summary"]["seconds"]
    for case in document["cases"]:
        for field in ("duration_ms", "prepare_ns", "time", "reference_time"):
            case.pop(field, None)
    return document


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    for name, options in {
        "1": f"--shard=1/3 {BATCH}",
        "2": f"--shard=2/3 {BATCH}",
        "3": f"--shard=3/3 {BATCH}",
        "half": f"--shard=2/2 {BATCH}",
        "seeded": f"--shard=3/3 --seed=7 {BATCH}",
        "cold": f"--shard=3/3 --cold-cache {BATCH}",
        "timeout": f"--shard=3/3 --timeout=9 {BATCH}",
        "started": f"--shard=3/3 --start=1 {BATCH}",
        "filtered": f"--shard=3/3 --global-skip-impl=none {BATCH}",
        "loose": f"--shard=3/3 --accept=ulp:99 {BATCH}",
        "narrow": f"--shard=3/3 --range=0:1 {BATCH}",
        "respelled": f"--shard=3/3 --seed=0 --mode=c --jobs=1 --shrink -v {BATCH}",
        "others": f"--shard=3/3 {BATCH}1",
        "scalar": f"--shard=3/3 {BATCH.replace('-host', '')}",
    }.items():
        (folder / name).write_text(passing(options).stdout)
    return folder


def test_merged_shards_equal_the_whole_run(shards):
    merged = passing("merge 3 1 2", cwd=shards).document
    assert without_times(merged) == without_times(passing(BATCH).document)


@pytest.mark.parametrize(
    "files, cause",
    [
        ("1 3", "only 2 of 3 shards were given; missing: 2/3"),
        ("1 2 3 2", "2 and 2 are both shard 2/3"),
        ("1 half", "a part of 3 and the other of 2"),
        ("1 2 seeded", "they differ in seed"),
        ("1 2 cold", "they differ in cold_cache"),
        ("1 2 timeout", "they differ in timeout"),
        ("1 2 started", "they differ in start"),
        ("filtered 1 2", "they differ in global-skip-impl"),
        ("1 2 loose", "different cases"),
        ("1 2 narrow", "different cases"),
        ("1 2 others", "different cases"),
        ("1 2 scalar", "their backends differ"),
    ],
)
def test_what_is_not_one_whole_run_is_refused(shards, files, cause):
    assert cause in refusal(f"merge {files}", cwd=shards)


def test_shards_may_differ_in_what_changes_no_verdict(shards):
    assert len(passing("merge 1 2 respelled", cwd=shards).cases) == 27


def test_a_shard_that_stopped_early_fails_the_merge(shards, tmp_path):
    document = json.loads((shards / "3").read_text())
    document["cases"].pop()
    (tmp_path / "short").write_text(json.dumps(document))
    result = run(f"merge 1 2 {tmp_path}/short", cwd=shards)
    assert (result.status, result.document["summary"]["interrupted"]) == (1, True)
    assert "only 26 of 27 cases" in result.stderr


def test_more_shards_than_cases(tmp_path):
    for index in (1, 2, 3):
        shard = run(f"--backend=scalar-host --shard={index}/3 --eltwise 8")
        (tmp_path / str(index)).write_text(shard.stdout)
    assert passing("merge 1 2 3", cwd=tmp_path).case["status"] == "passed"


def emulated_shards(folder, first, second):
    for index, options in enumerate([first, second], 1):
        shard = passing(f"--shard={index}/2 {options} --eltwise 8 9")
        (folder / str(index)).write_text(shard.stdout)


def test_shards_of_different_instruction_sets_are_refused(tmp_path):
    emulated_shards(tmp_path, "--isa=rv64gcv", "--isa=rv64gcv_zba")
    assert "they differ in isa" in refusal("merge 1 2", cwd=tmp_path)
    # Release 0.2.0 did not write the options.
    for shard in tmp_path.iterdir():
        document = json.loads(shard.read_text())
        del document["run"]["options"]
        shard.write_text(json.dumps(document))
    assert "they differ in isa" in refusal("merge 1 2", cwd=tmp_path)


def test_the_whole_run_lacks_the_checks_that_any_shard_lacked(tmp_path):
    emulated_shards(tmp_path, "", "")
    document = json.loads((tmp_path / "2").read_text())
    document["run"]["checks_off"] = ["a check"]
    (tmp_path / "2").write_text(json.dumps(document))
    assert "a check" in passing("merge 1 2", cwd=tmp_path).document["run"]["checks_off"]
