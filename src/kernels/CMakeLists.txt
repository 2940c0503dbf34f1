foreach(side host riscv)
  benchrvv_library(planner_${side} ${side} bnorm_plan.cpp padding.cpp planner.cpp thread_pool.cpp)
  target_link_libraries(planner_${side} PUBLIC api_${side})
endforeach()
add_subdirectory(scalar)

# Only these are built with V. The rest chooses among their loops, and runs on any CPU.
set(vector_sources
  rvv/bnorm/backward.cpp rvv/bnorm/bnorm.cpp rvv/bnorm/channels.cpp rvv/bnorm/forward.cpp
  rvv/binary_float.cpp rvv/binary_integer.cpp rvv/bytes.cpp rvv/dropout.cpp rvv/eltwise_bf16.cpp
  rvv/eltwise_f16.cpp rvv/eltwise_f32.cpp rvv/eltwise_integer.cpp rvv/fused.cpp
  rvv/matrix_loops.cpp rvv/moves.cpp rvv/native.cpp)
set_source_files_properties(${vector_sources} PROPERTIES COMPILE_OPTIONS "${BENCHRVV_VECTOR_FLAGS}")
# Strength reduction would add induction variables to the strip loop, and move them to its end.
set(strip_sources ${vector_sources})
list(FILTER strip_sources EXCLUDE REGEX bnorm)
set_property(SOURCE ${strip_sources} APPEND PROPERTY COMPILE_OPTIONS
             $<$<CXX_COMPILER_ID:Clang>:-mllvm=-disable-lsr>)
benchrvv_library(kernels_rvv riscv ${vector_sources}
  pipeline/pipeline.cpp pipeline/program.cpp pipeline/sweep.cpp pipeline/tiling.cpp
  recipes/byte_forms.cpp recipes/elementwise.cpp recipes/matrix.cpp recipes/prepare.cpp)
target_link_libraries(kernels_rvv PUBLIC planner_riscv)
