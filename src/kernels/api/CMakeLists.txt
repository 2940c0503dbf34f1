foreach(side host riscv)
  benchrvv_library(api_${side} ${side} tag.cpp tensor.cpp problem.cpp matrix.cpp)
  target_include_directories(api_${side} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
endforeach()
