benchrvv_unit_test(run run_test.cpp LINK driver_run)
