benchrvv_library(driver_results host
  describe.cpp output.cpp record.cpp writer.cpp
  formats/perf_template.cpp formats/text.cpp)
target_link_libraries(driver_results PUBLIC driver_base)
