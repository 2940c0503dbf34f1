benchrvv_unit_test(accuracy accuracy_test.cpp LINK driver_accuracy)
