foreach(side host riscv)
  benchrvv_library(serve_${side} ${side}
    serve.cpp guarded_arena.cpp guarded_call.cpp processor.cpp sampler.cpp)
  target_include_directories(serve_${side} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_link_libraries(serve_${side} PUBLIC api_${side})
endforeach()

if(TARGET kernels_rvv)
  benchrvv_backend(rvv riscv rvv.cpp)
  target_link_libraries(backend_rvv PRIVATE kernels_rvv)
endif()
