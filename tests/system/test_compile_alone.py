"""scripts/compile-alone finds the includes that a joined build does not miss."""

import json
import shlex
import subprocess

import pytest
from tool import BUILD, SOURCE


def check(folder, last_file):
    """Checks a joined unit whose other files all include <vector>."""
    texts = ["#include <cstddef>\n#include <vector>\n"] * 3 + ["#include <cstddef>\n" + last_file]
    files = [folder / f"file{index}.cpp" for index in range(len(texts))]
    for file, text in zip(files, texts):
        file.write_text(text)
    unit = folder / "Unity" / "unit.cxx"
    unit.parent.mkdir()
    unit.write_text("".join(f'#include "{file}"\n' for file in files))
    real_units = json.loads((BUILD / "compile_commands.json").read_text())
    compiler = shlex.split(real_units[0]["command"])[0]
    command = shlex.join([compiler, "-std=c++20", "-o", "unit.o", "-c", str(unit)])
    units = [{"file": str(unit), "command": command}]
    (folder / "compile_commands.json").write_text(json.dumps(units))
    script = SOURCE / "scripts/compile-alone"
    return subprocess.run([script, folder], capture_output=True, text=True)


@pytest.mark.parametrize("include, status", [("", 1), ("#include <vector>\n", 0)])
def test_a_file_must_include_what_it_uses(tmp_path, include, status):
    result = check(tmp_path, include + "std::vector<int> numbers;\n")
    assert result.returncode == status, result.stderr
    assert ("file3.cpp" in result.stderr) == (status == 1)
