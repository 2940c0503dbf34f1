"""Bad input exits with 2 before anything runs, and says where and why."""

import pytest

from tool import passing, refusal

# The command, the token that the message must name, and the cause.
MISTAKES = [
    ("--eltwise alg=hardswsh 4", "alg=hardswsh", "did you mean 'hardswish'?"),
    ("--eltwise alg=LRelu 4", "alg=LRelu", "did you mean 'relu' with"),
    ("--binary attr-post-ops=gelu 4:4", "attr-post-ops=gelu", "did you mean 'gelu_erf'?"),
    ("--mode=PC --eltwise 4", "--mode=PC", "did you mean 'CP'?"),
    ("--eltwise --alhpa=1 4", "--alhpa=1", "did you mean '--alpha'?"),
    ("--eltwize 4", "--eltwize", "did you mean '--eltwise'?"),
    ("--eltwise --resetfoo 4", "--resetfoo", "unknown option"),
    ("--eltwise --reset=1 4", "--reset=1", "takes no value"),
    ("--eltwise -dt=s8 4", "-dt=s8", "two dashes"),
    ("--eltwise \u2013dt=s8 4", "\u2013dt=s8", "not plain ASCII"),
    ("--eltwise 4 \u2013bnorm flags=G ic3", "\u2013bnorm", "typographic dash"),
    ("--eltwise 4 \u2014v1 flags=G ic3", "\u2014v1", "typographic dash"),
    ("--eltwise match=\u2013dt=s8 4", "match=\u2013dt=s8", "typographic dash"),
    ("--eltwise skip-impl=\u201cref\u201d 4", "skip-impl=\u201cref\u201d", "typographic quote"),
    ("output=csv:\u2018a\u2019 --eltwise 4", "output=csv:\u2018a\u2019", "typographic quote"),
    ("--eltwise 4_na\u00a0--bnorm ic3", "4_na\u00a0--bnorm", "typographic space"),
    ("--eltwise 4 bnorm flags=G ic3", "bnorm", "did you mean '--bnorm'?"),
    ("--eltwise alpha=0.5, 2 100", "2", "write '--alpha=0.5,2'"),
    ("--eltwise alpha= 2 100", "2", "write '--alpha=2'"),
    ("--eltwise seed= 7 100", "7", "write '--seed=7'"),
    ("--eltwise -v 2 10", "2", "write '--verbose=2'"),
    ("--eltwise 10 --verbose 2", "2", "write '--verbose=2'"),
    ("-v 2 --eltwise 10", "2", "write '--verbose=2'"),
    ("--mode=A --eltwise alg=exp -v 2", "2", "write '--verbose=2'"),
    ("--eltwise --pin 1 1000", "1", "write '--pin=1'"),
    ("--eltwise --inplace 0 --batch=smoke", "0", "write '--inplace=0'"),
    ("--eltwise --cold-cache all 4", "all", "write '--cold-cache=all'"),
    ("--bnorm flags=G, C ic3", "C", "write '--flags=G,C'"),
    ("--fails-as=crash --eltwise 4", "--fails-as=crash", "belongs in an --expect-fail file"),
    ("--eltwise --dt s8 4", "--dt", "--dt=TYPE"),
    ("--eltwise dt=s8, u8 4", "dt=s8,", "empty element"),
    ("--eltwise dt=quadruple 4", "dt=quadruple", "choose from f32, f16"),
    ("--eltwise dir=FWD 4", "dir=FWD", "unknown direction"),
    ("--eltwise alpha=abc 4", "alpha=abc", "'abc' is not a number"),
    ("--eltwise alpha=nan 4", "alpha=nan", "not a number"),
    ("--eltwise alpha=1e39 4", "alpha=1e39", "out of range"),
    ("--eltwise alg=linear alpha=inf 4", "4", "only a clip"),
    ("--eltwise mb=007 4", "mb=007", "plain digits"),
    ("--eltwise ld=4 4", "ld=4", "an option of --matrix"),
    ("dt=s8 --eltwise 4", "dt=s8", "name a driver first"),
    ("4", "4", "needs a driver"),
    ("comapre a b", "comapre", "did you mean 'compare'?"),
    ("eltwise 4", "eltwise", "did you mean '--eltwise'?"),
    ("--eltwise 4 3xx4", "3xx4", "malformed shape"),
    ("--eltwise 3x-4", "3x-4", "negative"),
    ("--eltwise tanh", "tanh", "malformed shape"),
    ("--eltwise 4294967296x4294967296", "4294967296x4294967296", "element count overflows"),
    ("--eltwise 99999999999999999999", "99999999999999999999", "overflows"),
    ("--eltwise 1x1x1x1x1x1x1x1x1x1x1x1x1", "1x1x1x1x1x1x1x1x1x1x1x1x1", "1 to 12 dimensions"),
    ("--eltwise 8..4", "8..4", "ends before it starts"),
    ("--eltwise 1..4x1..8", "1..4x1..8", "double together"),
    ("--eltwise tag=nchw 4x4", "4x4", "has rank 4 but the shape has rank 2"),
    ("--eltwise tag=aBx 4x4", "tag=aBx", "a capital for each blocked dimension"),
    ("--eltwise tag=any 4", "4", "src itself needs another"),
    ("--eltwise 4 dt=s8", "dt=s8", "no descriptor follows it"),
    ("--eltwise dt=s8 --reset 4", "dt=s8", "undoes it"),
    ("--eltwise src=1,x 4", "src=1,x", "'x' is not a number"),
    ("--eltwise src=1,2,3 2", "2", "only 2 elements"),
    ("--eltwise dt=s8 src=128 2", "2", "from -128 to 127"),
    ("--eltwise dt=u8 src=0.5 2", "2", "whole numbers"),
    ("--eltwise diff-dst=1 2", "2", "no case of this descriptor reads that tensor"),
    ("--eltwise src=@absent.npy 2", "src=@absent.npy", "No such file"),
    ("--eltwise dir=BWD_D attr-post-ops=add:f32 4", "4", "takes no post-ops"),
    ("--bnorm attr-scales=src:common:2 mb2ic3", "attr-scales=src:common:2", "does not take"),
    ("--eltwise attr-dropout=1.5 4", "attr-dropout=1.5", "from 0 to 1"),
    ("--eltwise ctx-exe=4:1 4", "ctx-exe=4:1", "must be auto"),
    ("--eltwise 'match=[' 4", "match=[", "regular expression"),
    ("--eltwise perf-template=%tim% 4", "perf-template=%tim%", "tim"),
    ("--binary 2x3:2x4", "2x3:2x4", "dimension 1 is 3 against 4"),
    ("--binary 64", "64", "did you mean '64:64'"),
    ("-Imy --eltwise 4", "-Imy", "did you mean '--cflags=-Imy'"),
    ("--eltwise alg=leaky_relu 4", "alg=leaky_relu", "slope as alpha"),
    ("--binary 2x3", "2x3", "SHAPE:SHAPE"),
    ("--binary 2:2x1", "2:2x1", "more dimensions"),
    ("--binary stag=abx 4:4", "stag=abx", "TAG:TAG"),
    ("--binary sdt=s8 4:4", "sdt=s8", "TYPE:TYPE"),
    ("--binary strides=1:1 4:4", "strides=1:1", "SRC:SRC1:DST"),
    ("--binary strides=1:: 2x3:2x3", "2x3:2x3", "1 strides for a shape of rank 2"),
    ("--binary strides=::2x1 2x3:2x3", "2x3:2x3", "strides of the output dst overlap"),
    ("--binary stag=ba:any strides=9x1:: 2x3:2x3", "2x3:2x3", "either strides or a tag"),
    ("--binary attr-post-ops=relu+ 4:4", "attr-post-ops=relu+", "nothing follows"),
    ("--binary attr-post-ops=relu: 4:4", "attr-post-ops=relu:", "nothing follows"),
    ("--binary attr-post-ops=add 4:4", "attr-post-ops=add", "as in add:f32"),
    ("--binary attr-post-ops=prelu 4:4", "4:4", "lacks benchdnn's post-op prelu"),
    ("--binary attr-scales=src:per_oc:2 4:4", "attr-scales=src:per_oc:2", "mask is common"),
    ("--binary attr-scales=src:common:-2 4:4", "attr-scales=src:common:-2", "negative"),
    ("--bnorm mb2ih3", "mb2ih3", "positive ic"),
    ("--bnorm ic2oc3", "ic2oc3", "unknown key 'oc'"),
    ("--bnorm ic2ih-3", "ic2ih-3", "negative"),
    ("--bnorm ic2id3ih3", "ic2id3ih3", "both ih and iw"),
    ("--bnorm 2x3x4", "2x3x4", "like mb2ic16ih7iw7"),
    ("--bnorm flags=GS ic2", "flags=GS", "unknown flag 'S'"),
    ("--bnorm attr-post-ops=tanh ic2", "ic2", "one relu"),
    ("--matrix alg=add_ld ld=3 4x2", "4x2", "ld = 3 is less than M = 4"),
    ("--matrix alg=add ld=8 4x2", "4x2", "only the _ld operations"),
    ("--matrix alg=add_ld bias=1 4x2", "4x2", "only the _const_ld operations"),
    ("--matrix alg=1D_2D block=3x1 4x2", "4x2", "does not divide"),
    ("--matrix alg=1D_2D block=0x1 4x2", "block=0x1", "size of 0"),
    ("--matrix alg=transpose --inplace 4x4", "4x4", "transpose cannot work in place"),
    ("--matrix 4x4x4", "4x4x4", "MxN"),
    ("--eltwise mode=X 4", "mode=X", "unknown mode"),
    ("--eltwise vlen=192 4", "vlen=192", "128, 256, 512 or 1024"),
    ("--eltwise threads=0 4", "threads=0", "range"),
    ("--eltwise shard=0/2 4", "shard=0/2", "from 1 to 2"),
    ("--eltwise engine=gpu 4", "engine=gpu", "only engine is cpu"),
    ("--eltwise model=llvm 4", "model=llvm", "without --mode=M"),
    ("--eltwise seed=1 4 seed=2 4", "seed=2", "holds for the whole run, and 'seed=1'"),
    ("--eltwise 4 mode=P 4", "mode=P", "cannot stand between descriptors"),
    ("--eltwise dt=f16 8 --isa=rv64gcv dt=f32 16", "--isa=rv64gcv", "between descriptors"),
    ("--seed=1 --seed=2 --eltwise 4", "--seed=2", "takes one value, and '--seed=1'"),
    ("--eltwise --binary --batch=smoke", "--eltwise", "'--binary' follows before any descriptor"),
    ("--eltwise dir=BWD_D alg=tanh_dst src=1 4", "4", "reads --dst instead"),
    ("--eltwise expect-fail=absent 4", "--expect-fail=absent", "no such file"),
    ("--eltwise batch=absent", "batch=absent", "cannot find the batch file"),
    ("--eltwise batch=.", "batch=.", "a folder"),
]


@pytest.mark.parametrize("command, token, cause", MISTAKES)
def test_a_mistake_is_named(command, token, cause):
    message = refusal(command)
    assert f"command line: '{token}': " in message
    assert cause in message


@pytest.mark.parametrize("options, sizes", [
    ("-v 8", [8]),
    ("-v1 2 10", [2, 10]),
    ("--inplace 8 16", [8, 16]),
    ("alpha=0.5, 2x3 4", [6, 6, 4, 4]),
    ("alpha=1 8 alpha= 9", [8, 9]),
    ("8_n\u201cl\u2019\u00e9t\u00e9\u20132\u201d", [8]),
])
def test_a_command_with_one_reading_is_not_doubted(options, sizes):
    assert [case["elements"] for case in passing(f"--mode=L --eltwise {options}").cases] == sizes


def test_a_doubtful_descriptor_in_a_batch_file_is_a_warning(tmp_path):
    (tmp_path / "batch").write_text("--eltwise --inplace\n1\nalpha=0.5, 2 100")
    warnings = passing("--mode=L --batch=batch", cwd=tmp_path).stderr
    assert warnings.count("warning") == 1 and "batch:3: '2': this could be" in warnings


@pytest.mark.parametrize("command, cause", [("", "name a driver"), ("--bnorm", "no descriptor")])
def test_a_command_without_a_case_is_shown_what_it_lacks(command, cause):
    assert cause in refusal(command)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_late_mistake_in_a_nested_file_stops_everything(tmp_path, line_end):
    (tmp_path / "outer").write_text("--eltwise 4 --batch=inner")
    (tmp_path / "inner").write_bytes(line_end.join(["4", "# 5", "", "--alg=ab,\\", "exp"]).encode())
    assert "inner:4: '--alg=ab,exp': " in refusal("--batch=outer", cwd=tmp_path)


def test_a_cycle_is_shown_whatever_its_files_are_called(tmp_path):
    (tmp_path / "first").write_text("--batch=second")
    (tmp_path / "second").write_text("\n--batch=./link")
    (tmp_path / "link").symlink_to("first")
    assert refusal("--batch=first", cwd=tmp_path).endswith(
        "second:2: '--batch=./link': the batch files form a cycle: first -> second -> ./link\n"
    )


@pytest.mark.parametrize("content, cause", [
    ("--eltwise 4".encode("utf-16"), "UTF-16"),
    (b"--eltwise 4 \\\n", "ends after a backslash"),
    (b"--eltwise 4_n\x1b[2J", "'4_n\\x1b[2J': it has a control character"),
    ("--eltwise\u00a04".encode(), "not plain ASCII"),
])
def test_a_damaged_file_gets_its_cause(tmp_path, content, cause):
    (tmp_path / "batch").write_bytes(content)
    assert cause in refusal("--batch=batch", cwd=tmp_path)


def test_nesting_is_limited_to_64(tmp_path):
    for depth in range(64):
        (tmp_path / str(depth)).write_text(f"--batch={depth + 1}")
    (tmp_path / "64").write_text("--eltwise 4")
    assert len(passing("--mode=L --batch=1", cwd=tmp_path).cases) == 1
    assert "deeper than the limit of 64" in refusal("--batch=0", cwd=tmp_path)


def test_files_that_multiply_each_other_are_refused(tmp_path):
    for depth in range(40):
        (tmp_path / str(depth)).write_text(f"--batch={depth + 1} " * 2)
    (tmp_path / "40").touch()
    assert "more often than the limit of 20000" in refusal("--batch=0", cwd=tmp_path)


@pytest.mark.parametrize("content, cause", [
    ("--eltwise 4_n" + "a" * 2**20, "longer than the limit of 1048576 bytes"),
    ("--eltwise match=" + "a" * 1025, "limit of 1024 bytes"),
    ("--eltwise alpha={0} beta={0} mb={0} 4".format("1," * 215 + "1"), "limit of 10000000 cases"),
    ("--eltwise alg=all 4 --repeats-per-prb=1000000", "limit of 10000000 cases"),
    (r"--eltwise match=\(\(a\{255\}\)\{255\}\)\{255\} 4", "multiply to more than the limit"),
    ("--binary attr-post-ops=relu" + "+relu" * 32 + " 4:4", "limit of 32 post-ops"),
    ("--matrix alg=" + "all," * 3000 + "all 1x1", "list is longer than the limit of 100000"),
    ("--batch=/dev/zero", "larger than the limit of 67108864 bytes"),
], ids=range(8))
def test_input_past_a_limit_is_refused_briefly(tmp_path, content, cause):
    (tmp_path / "batch").write_text(content)
    message = refusal("--batch=batch", cwd=tmp_path)
    assert cause in message
    assert len(message) < 300


def test_another_drivers_option_is_not_taken_for_a_typing_error():
    assert refusal("--lnorm precision=fast 4x4").endswith("--softmax, not of --lnorm\n")
