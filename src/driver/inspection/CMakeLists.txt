benchrvv_sources(sources)
benchrvv_library(driver_inspection host ${sources})
target_link_libraries(driver_inspection PUBLIC driver_model driver_process)
