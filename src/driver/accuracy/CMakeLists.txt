benchrvv_library(driver_accuracy host points.cpp tally.cpp)
target_link_libraries(driver_accuracy PUBLIC driver_check)
