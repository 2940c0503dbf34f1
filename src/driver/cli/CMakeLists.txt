benchrvv_sources(sources)
benchrvv_library(driver_cli host ${sources})
target_link_libraries(driver_cli PUBLIC driver_sweep PRIVATE CLI11::CLI11 driver_results)
