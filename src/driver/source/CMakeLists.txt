benchrvv_sources(sources)
benchrvv_library(driver_source host ${sources})
target_link_libraries(driver_source PUBLIC call_host driver_grammar driver_inspection driver_process)
