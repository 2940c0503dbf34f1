benchrvv_sources(sources)
benchrvv_library(driver_results host ${sources})
target_link_libraries(driver_results PUBLIC driver_base PRIVATE driver_grammar CLI11::CLI11)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/report)
file(GLOB page_files ${page}/*.html ${page}/*.css ${page}/*.js)
set_source_files_properties(report/report.cpp PROPERTIES
  COMPILE_DEFINITIONS BENCHRVV_PAGE_DIRECTORY="${page}"
  OBJECT_DEPENDS "${page_files}")
