find_library(MPFR_LIBRARY mpfr REQUIRED)

benchrvv_unit_test(oracle storage_test.cpp formula_test.cpp mpfr_test.cpp bnorm_test.cpp
                   data_test.cpp compare_test.cpp
                   LINK reference driver_data driver_check ${MPFR_LIBRARY})
# These add up millions of values.
set_source_files_properties(bnorm_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
