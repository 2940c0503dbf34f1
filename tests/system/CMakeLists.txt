# The distribution's Python: it is the one that has the distribution's pytest and NumPy.
find_program(BENCHRVV_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  string(REPLACE "test_" "system." name ${name})
  add_test(NAME ${name} COMMAND ${BENCHRVV_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${module})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT BENCHRVV_BUILD=${PROJECT_BINARY_DIR}
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()

# It compiles the driver again, so it must not be left for last.
set_tests_properties(system.bundle PROPERTIES COST 100)
