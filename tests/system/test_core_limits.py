"""`--cpu` and `--isa` hold a kernel to what a core can do, in every mode."""

import shlex

import pytest
from tool import BUILD, SOURCE, passing, qemu_version, refusal, run

needs_qemu_10 = pytest.mark.skipif(qemu_version() < (10, 0), reason="needs QEMU 10")
ABS = "--eltwise alg=abs 100"
BYTES = "--eltwise dir=FWD_I dt=u8 alg=relu"


def with_habit(habit, arguments):
    return run(
        f"--backend={BUILD}/tests/modelled/modelled {arguments}", env={"BENCHRVV_HABIT": habit}
    )


def test_a_core_sets_the_vlen_outside_mode_m():
    cases = passing("--cpu=k230,k1,k3,spacemit-a100,sifive-x280 --eltwise dt=f16 100").cases
    assert [(case["cpu"], case["vlen"], case["status"]) for case in cases] == [
        ("xuantie-c908", 128, "passed"), ("spacemit-x60", 256, "passed"),
        ("spacemit-x100", 256, "passed"), ("spacemit-a100", 1024, "passed"),
        ("sifive-x280", 512, "passed"),
    ]


@pytest.mark.parametrize("mode", ["C", "P --max-ms-per-prb=10", "M"])
def test_a_kernel_that_needs_zbb_fails_without_it(mode):
    case = with_habit("zbb", f"--mode={mode} --isa=rv64gcv_zba {ABS}").case
    assert case["failure"] == "illegal_instruction"
    assert with_habit("zbb", f"--mode={mode} --isa=RV64GCV_Zbb {ABS}").status == 0


def test_the_repro_line_keeps_the_limits():
    repro = with_habit("zbb", f"--isa=rv64gcv {ABS}").case["repro"]
    assert "--isa=rv64gcv" in shlex.split(repro)
    assert "--cpu=spacemit-x60" in with_habit("odd_stride", f"--cpu=k1 {ABS}").case["repro"]


def test_a_kernel_that_needs_zvfh_fails_without_it_or_the_summary_says_that_it_cannot():
    result = with_habit("zvfh", f"--isa=rv64gcv {ABS}")
    if "version 7." in str(result.document["run"]["machine"]):
        assert "without zvfh" in " ".join(result.document["run"]["checks_off"])
    else:
        assert result.case["failure"] == "illegal_instruction"
    assert with_habit("zvfh", f"--isa=rv64gcv_zvfh {ABS}").status == 0


@pytest.mark.parametrize(
    "habit, case, words",
    [
        ("bytes_as_words", f"{BYTES} 64", "got an address that is 1 past a multiple of 4"),
        ("bytes_as_words", f"{BYTES} 200000", "`vle32.v v1, ("),
        ("odd_address", ABS, "got an address that is 2 past a multiple of 4"),
        ("odd_stride", ABS, "got a stride of 6 bytes"),
    ],
)
def test_a_misaligned_element_fails_on_the_k1_and_not_on_the_k3(habit, case, words):
    k1, k3 = with_habit(habit, f"--cpu=k1,k3 {case}").cases
    assert (k1["failure"], k3["status"]) == ("misaligned_access", "passed")
    assert words in k1["reason"]


def test_the_k230_traps_too():
    assert with_habit("odd_address", f"--cpu=k230 {ABS}").case["failure"] == "misaligned_access"
    assert with_habit("aligned_words", f"--cpu=k230 {ABS}").status == 0


def test_aligned_elements_pass_on_the_k1():
    assert with_habit("bytes_as_bytes", f"--cpu=k1 {BYTES} 64").status == 0
    assert with_habit("aligned_words", f"--cpu=k1 {ABS}").status == 0
    assert with_habit("bytes_as_words", f"--cpu=k1 --offset=0 {BYTES} 64").status == 0


@pytest.mark.parametrize(
    "options, vlens",
    [
        ("--isa=rv64gcv_zvl512b 8", [512]),
        ("--isa=rv64gcv_zvl128b 8", [256]),
        ("--isa=RV64I2P1_M_A_F_D_C_V1P0_Zvl1024b1p0_sstc --mode=M 8", [1024]),
        ("--isa=rv64gcv_zvl256b --vlen=512 8", [512]),
        pytest.param("--isa=rva22u64_v 8", [256], marks=needs_qemu_10),
        pytest.param("--isa=rvb23u64_v 8", [256], marks=needs_qemu_10),
        pytest.param("--isa=rva23s64_zvkng 8", [256], marks=needs_qemu_10),
    ],
)
def test_an_isa_sets_the_least_vlen(options, vlens):
    assert [case["vlen"] for case in passing(f"--eltwise {options}").cases] == vlens


def test_the_sweep_keeps_to_the_vlens_of_the_isa():
    cases = passing(
        f"--source={SOURCE}/examples/silu.c --call='silu_f32(n, src, dst)' --isa=rv64gcv_zvl512b "
        "--eltwise alg=silu accept=ulp:64 range=-20:20"
    ).cases
    assert {case["vlen"] for case in cases} == {512, 1024}


def test_the_shipped_kernels_pass_on_the_k1():
    passing("--cpu=k1 --eltwise dir=FWD_I dt=s8,f16 alg=relu,linear 3x67 --binary 9x7:1x7")


@pytest.mark.parametrize(
    "options, message",
    [
        ("--isa=rv64gc", "must include rv64gcv"),
        ("--isa=rv32gcv", "must include rv64gcv"),
        ("--isa=rv64gcv_zvfhh", "cannot emulate zvfhh"),
        ("--isa=rv64gcv_zvl500b", "cannot emulate zvl500b"),
        ("--isa=rv64gcv_svfh", "cannot emulate svfh"),
        ("--isa=rv64gcvp", "cannot emulate p"),
        ("--isa=rv64gcv_zcmp", "both rv64gcv and zcmp, which uses the encodings of"),
        ("--isa=rv64gcv_zfinx", "without floating-point registers"),
        ("--isa=rvb23u64", "must include rv64gcv"),
        ("--isa=rv64gcv_zvl512b --vlen=256,512", "at least 512, and --vlen asks for 256"),
        ("--isa=rv64gcv_zvl512b --cpu=k1", "at least 512, and spacemit-x60 has 256"),
        ("--isa=rv64gcv_zvl2048b", "at least 2048, and QEMU emulates at most 1024"),
        ("--cpu=k2", "spacemit-x60 (k1, VLEN 256)"),
        ("--cpu=k1 --vlen=128", "fits no core"),
        ("--model=llvm", "without --mode=M"),
        ("--cpu=k1 --backend=scalar-host", "runs directly"),
    ],
)
def test_limits_that_cannot_be_set_are_refused(options, message):
    assert message in refusal(f"{options} --eltwise 8")
