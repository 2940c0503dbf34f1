# A backend with one planted fault, which the variable BENCHRVV_FAULT names. It lies outside the
# folder of backends, so that it is neither listed nor installed.
add_executable(planted main.cpp value_faults.cpp memory_faults.cpp vector_faults.cpp
               vector_loops.cpp)
target_link_libraries(planted PRIVATE side_riscv serve_riscv kernels_rvv)
set_source_files_properties(vector_loops.cpp PROPERTIES COMPILE_OPTIONS "${BENCHRVV_VECTOR_FLAGS}")
# Quick to compile; each fault runs on a few small cases.
target_compile_options(planted PRIVATE -O1)
