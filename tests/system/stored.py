"""Result files for the tests of `compare` and `report`, with figures of the test's choosing."""

import json
import random
import statistics

from tool import SOURCE

SCHEMA_1 = SOURCE / "tests/system/data/schema-1.json"
BOARD = SOURCE / "tests/system/data/board.json"
AWKWARD_NAME = "=A1|`<b>&\"x\",</script><img src=x onerror=alert(1)>'*"


def record(size, status="passed", backend="rvv", driver="eltwise", **fields):
    return {
        "index": size,
        "driver": driver,
        "case": f"--{driver} {size}",
        "backend": backend,
        "vlen": 256,
        "elements": size,
        "bytes": {"read": 4 * size, "written": 4 * size},
        "status": status,
        **fields,
    }


def samples(nanoseconds, count=40, noise=0.02, seed=0):
    """As on a real machine, noise only adds time."""
    draw = random.Random(seed)
    return [nanoseconds * (1 + draw.expovariate(1 / noise)) for _ in range(count)]


def timed(size, values, emulated=False, **fields):
    time = {"emulated": emulated, "median_ns": statistics.median(values), "samples_ns": values}
    return record(size, time=time, **fields)


def modelled(size, cycles, cpu="spacemit-x60", **fields):
    return record(size, model={"cpu": cpu, "instructions": 100, "cycles": cycles}, **fields)


def of_kernel(name, *records):
    return [{**each, "kernel": name, "backend": name} for each in records]


def save(path, records, **run):
    summary = {"cases": len(records)}
    for status in ("passed", "failed", "skipped"):
        summary[status] = sum(each["status"] == status for each in records)
    path.write_text(json.dumps({"schema": 1, "run": run, "cases": records, "summary": summary}))
    return path
