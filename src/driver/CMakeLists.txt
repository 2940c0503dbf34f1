find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# What every part of the driver builds on.
add_library(driver_base INTERFACE)
target_link_libraries(driver_base INTERFACE api_host fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(driver_base INTERFACE BENCHRVV_VERSION="${PROJECT_VERSION}")

add_subdirectory(cli)
add_subdirectory(data)
add_subdirectory(check)
add_subdirectory(results)
add_subdirectory(model)
add_subdirectory(run)
