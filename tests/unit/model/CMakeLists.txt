benchrvv_unit_test(model bound_test.cpp estimate_test.cpp trace_test.cpp LINK driver_model)
