foreach(side host riscv)
  benchrvv_library(serve_${side} ${side}
    serve.cpp call_trail.cpp fatal_signals.cpp guarded_arena.cpp guarded_call.cpp processor.cpp
    sampler.cpp)
  target_include_directories(serve_${side} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(serve_${side} PUBLIC api_${side})
endforeach()
set_source_files_properties(serve.cpp PROPERTIES
  COMPILE_DEFINITIONS BENCHRVV_PROTOCOL=${BENCHRVV_PROTOCOL})

benchrvv_backend(rvv riscv rvv.cpp)
target_link_libraries(backend_rvv PRIVATE kernels_rvv)

benchrvv_backend(scalar riscv scalar.cpp)
target_link_libraries(backend_scalar PRIVATE kernels_scalar_riscv)
if(BENCHRVV_TESTS)
  # Tests the path without an emulator.
  benchrvv_backend(scalar-host host scalar.cpp)
  target_link_libraries(backend_scalar-host PRIVATE kernels_scalar_host)
endif()

benchrvv_backend(copy riscv copy.cpp copy_loops.cpp)
set_source_files_properties(copy_loops.cpp PROPERTIES COMPILE_OPTIONS "${BENCHRVV_VECTOR_FLAGS}")
target_link_libraries(backend_copy PRIVATE planner_riscv)

add_subdirectory(call)
add_subdirectory(onednn)
