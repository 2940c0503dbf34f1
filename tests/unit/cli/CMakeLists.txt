benchrvv_unit_test(cli problems_test.cpp round_trip_test.cpp LINK driver_cli)
