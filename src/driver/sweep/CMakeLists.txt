benchrvv_sources(sources)
benchrvv_library(driver_sweep host ${sources})
target_link_libraries(driver_sweep PUBLIC driver_families driver_source)
