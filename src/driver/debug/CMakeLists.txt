benchrvv_sources(sources)
benchrvv_library(driver_debug host ${sources})
target_link_libraries(driver_debug PUBLIC driver_check driver_cli driver_data driver_process
  driver_source)
