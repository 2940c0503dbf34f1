benchrvv_library(driver_process host
  backend.cpp byte_runs.cpp child.cpp debugger.cpp emulator.cpp tensor_memory.cpp)
target_link_libraries(driver_process PUBLIC driver_base PRIVATE driver_results)
