benchrvv_library(driver_data host fill.cpp pool.cpp hunter.cpp bnorm_data.cpp forward_pass.cpp)
target_link_libraries(driver_data PUBLIC api_host PRIVATE reference)
