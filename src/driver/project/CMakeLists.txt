# Only its headers are used, so that the bundle for a board needs no riscv64 build of it.
find_path(BENCHRVV_TOML_HEADERS toml++/toml.h REQUIRED)

benchrvv_sources(sources)
benchrvv_library(driver_project host ${sources})
target_include_directories(driver_project SYSTEM PRIVATE ${BENCHRVV_TOML_HEADERS})
target_link_libraries(driver_project PUBLIC driver_cli driver_source)
