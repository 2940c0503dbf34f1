benchrvv_library(driver_check host compare.cpp benchdnn_tolerance.cpp)
target_link_libraries(driver_check PUBLIC api_host reference PRIVATE driver_data)
