"""An emulator whose log has another form gives the same figures and verdicts, or is refused."""

import pytest
from tool import BUILD, QEMU, passing, qemu_version, refusal, run

GELU = "--mode=M -v --eltwise alg=gelu_erf 512"
MISALIGNED = f"--backend={BUILD}/tests/modelled/modelled --cpu=k1 --eltwise alg=abs 100"
HABIT = {"BENCHRVV_HABIT": "odd_address"}
LISTED = r"^(0x[0-9a-f]+):  ([0-9a-f]+)"

# The rewriter has passed on all of the log before the driver gets an answer, as QEMU itself has:
# the backend's replies go through this process too.
WRAPPER = """#!/usr/bin/python3
import os, re, select, socket, stat, subprocess, sys

arguments = sys.argv[1:]
if "-D" not in arguments:
    os.execvp({qemu!r}, [{qemu!r}, *arguments])
place = arguments.index("-D") + 1
log = open(arguments[place], "w")
reader, writer = os.pipe()
os.set_blocking(reader, False)
arguments[place] = f"/proc/{{os.getpid()}}/fd/{{writer}}"
peers = {{}}
if stat.S_ISSOCK(os.fstat(3).st_mode):
    driver = socket.socket(fileno=os.dup(3))
    near, far = socket.socketpair(type=socket.SOCK_SEQPACKET)
    os.dup2(far.fileno(), 3)
    peers = {{driver: near, near: driver}}
emulator = subprocess.Popen([{qemu!r}, *arguments], close_fds=False)
ended = os.pidfd_open(emulator.pid)
text = ""
while True:
    ready = select.select([reader, ended, *peers], [], [])[0]
    while select.select([reader], [], [], 0)[0]:
        lines, newline, text = (text + os.read(reader, 1 << 16).decode()).rpartition("\\n")
        log.write(re.sub({pattern!r}, {replacement!r}, lines + newline, flags=re.M))
    log.flush()
    for peer in set(ready) & peers.keys():
        peers[peer].send(peer.recv(1 << 20))
    if ended in ready:
        sys.exit(emulator.wait())
"""


def rewriting(folder, pattern, replacement):
    path = folder / "qemu"
    path.write_text(WRAPPER.format(qemu=QEMU, pattern=pattern, replacement=replacement))
    path.chmod(0o755)
    return {"BENCHRVV_QEMU": str(path), **HABIT}


@pytest.mark.parametrize(
    "pattern, replacement",
    [
        pytest.param(LISTED + r" +(\S+) +([^,\n]*),(.*)", r"\1:  \2  \3 \4, \5", id="capstone"),
        pytest.param(LISTED + ".*", r"\1:  \2  .byte    0x00", id="no disassembly"),
        pytest.param(r"(x\d+/\w+ +| pc +)0+(?=\w)", r"\1", id="registers without padding"),
    ],
)
def test_other_text_changes_nothing(tmp_path, pattern, replacement):
    env = rewriting(tmp_path, pattern, replacement)
    assert passing(GELU, env=env).case["model"] == passing(GELU).case["model"]
    assert run(MISALIGNED, env=env).case["failure"] == "misaligned_access"


@pytest.mark.parametrize(
    "pattern, replacement",
    [
        pytest.param(LISTED, r"\1: ", id="no opcodes"),
        pytest.param(r":  (..)(..)(..)(..) ", r":  \4 \3 \2 \1 ", id="bytes"),
        pytest.param(r":  ([0-9a-f]{4})([0-9a-f]{4}) ", r":  \2\1 ", id="halves swapped"),
        pytest.param(r"^0x", "  0x", id="indented"),
        pytest.param(r"^Trace", "Run", id="renamed"),
        pytest.param(r"\[(\w+)/(\w+)/", r"[\2/\1/", id="fields swapped"),
        pytest.param(r"^(Trace.*\n)", r"\1\1", id="each block twice"),
        pytest.param(r"(?s).+", "", id="empty"),
    ],
)
def test_a_trace_of_another_form_is_refused(tmp_path, pattern, replacement):
    env = rewriting(tmp_path, pattern, replacement)
    for command in (GELU, MISALIGNED, f"model -- {BUILD}/tests/modelled/marked_loops fill8"):
        assert "cannot read this emulator's log" in refusal(command, env=env)
    assert passing("--eltwise 8", env=env).case["status"] == "passed"


@pytest.mark.parametrize(
    "pattern, replacement",
    [
        pytest.param(r"^ pc ", " PC=", id="no program counter"),
        pytest.param(r"x\d+/", "", id="only names"),
        pytest.param(r"^ x28/.*\n", "", id="registers left out"),
        pytest.param(r"(x\d+/\w+ +)(\w{8})(\w{8})", r"\1\3\2", id="halves swapped"),
        pytest.param(r"^( v\d+ +)(\w{16})(\w+)", r"\1\3\2", id="lanes in another order",
                     marks=pytest.mark.skipif(qemu_version() < (8, 1), reason="needs QEMU 8.1")),
    ],
)
def test_registers_of_another_form_are_refused(tmp_path, pattern, replacement):
    env = rewriting(tmp_path, pattern, replacement)
    assert "cannot read this emulator's log" in refusal(MISALIGNED, env=env)
