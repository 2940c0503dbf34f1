benchrvv_library(driver_model host
  bound.cpp cores.cpp cost_model.cpp llvm.cpp segments.cpp trace.cpp tracer.cpp)
target_link_libraries(driver_model PUBLIC driver_process)
