benchrvv_unit_test(results results_test.cpp LINK driver_results)
