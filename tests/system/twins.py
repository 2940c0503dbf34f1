"""Runs a kernel of kernels/ beside its faulty twins, which the macro FAULT chooses."""

from tool import SOURCE, run


def by_fault(file, call, options, faults=(0, 1)):
    """For each value of FAULT, its records."""
    cases = run(f"--source={SOURCE}/tests/system/kernels/{file} --call='{call}' "
                f"--define=FAULT={','.join(map(str, faults))} {options}").cases
    return [[case for case in cases if case["backend"].endswith(f"FAULT={fault}")]
            for fault in faults]


def outcomes(cases):
    return {case.get("failure", case["status"]) for case in cases}
