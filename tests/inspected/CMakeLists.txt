# A program like those of `--source`. It is only read, and never run.
add_executable(inspected kernels.cpp)
target_link_libraries(inspected PRIVATE side_riscv)
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS "-O2;${BENCHRVV_VECTOR_FLAGS}")
