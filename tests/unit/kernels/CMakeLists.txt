benchrvv_unit_test(kernels planner_test.cpp LINK planner_host)
