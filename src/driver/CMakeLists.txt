find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The distribution's libfmt is for this machine only; its headers serve any.
if(CMAKE_CROSSCOMPILING)
  add_library(fmt::fmt INTERFACE IMPORTED)
  # clang 22 rejects the compile-time checks inside fmt 10's own implementation.
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY FMT_CONSTEVAL=)
else()
  find_package(fmt REQUIRED)
endif()

# What every part of the driver builds on.
add_library(driver_base INTERFACE)
target_link_libraries(driver_base INTERFACE api_host fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(driver_base INTERFACE BENCHRVV_VERSION="${PROJECT_VERSION}")

add_subdirectory(grammar)
add_subdirectory(data)
add_subdirectory(families)
add_subdirectory(sweep)
add_subdirectory(cli)
add_subdirectory(check)
add_subdirectory(accuracy)
add_subdirectory(results)
add_subdirectory(model)
add_subdirectory(process)
add_subdirectory(source)
add_subdirectory(inspection)
add_subdirectory(project)
add_subdirectory(debug)
add_subdirectory(run)

add_executable(benchrvv main.cpp)
target_link_libraries(benchrvv PRIVATE side_host driver_run)
target_compile_definitions(benchrvv PRIVATE BENCHRVV_DATA_DIRECTORY="${BENCHRVV_DATA_DIRECTORY}")
set_target_properties(benchrvv PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${BENCHRVV_DATA_DIRECTORY})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/inputs ${PROJECT_BINARY_DIR}/${BENCHRVV_DATA_DIRECTORY}/inputs
     SYMBOLIC)
