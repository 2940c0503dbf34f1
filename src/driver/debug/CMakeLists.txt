benchrvv_library(driver_debug host dump.cpp shrink.cpp simpler.cpp sketch.cpp)
target_link_libraries(driver_debug PUBLIC driver_check driver_cli driver_data driver_process)
