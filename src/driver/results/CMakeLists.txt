# What runs once after a batch, on stored results, is worth a shorter build more than its speed.
set(stored_results
  merge.cpp stored.cpp subcommands.cpp report/report.cpp
  compare/backends.cpp compare/judge.cpp compare/runs.cpp compare/sheet.cpp compare/speed.cpp
  compare/statistics.cpp)
set_source_files_properties(${stored_results} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

benchrvv_library(driver_results host ${stored_results}
  cost.cpp describe.cpp escape.cpp output.cpp record.cpp writer.cpp
  formats/csv.cpp formats/google_benchmark.cpp formats/junit.cpp formats/perf_template.cpp
  formats/text.cpp)
target_link_libraries(driver_results PUBLIC driver_base PRIVATE CLI11::CLI11)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/report)
set_source_files_properties(report/report.cpp PROPERTIES
  COMPILE_DEFINITIONS BENCHRVV_PAGE_DIRECTORY="${page}"
  OBJECT_DEPENDS "${page}/page.html;${page}/page.css;${page}/draw.js;${page}/page.js")
