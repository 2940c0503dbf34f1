benchrvv_sources(sources)
benchrvv_library(driver_run host ${sources})
target_link_libraries(driver_run PUBLIC
  driver_accuracy driver_check driver_cli driver_data driver_debug driver_inspection driver_model
  driver_process driver_project driver_results driver_source)
target_link_libraries(driver_run PRIVATE CLI11::CLI11)
target_compile_definitions(driver_run PRIVATE
  BENCHRVV_BACKEND_DIRECTORY="${BENCHRVV_BACKEND_DIRECTORY}")

set(head_log ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
if(EXISTS ${head_log})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${head_log})
endif()
execute_process(COMMAND git --git-dir=${PROJECT_SOURCE_DIR}/.git rev-parse --short=12 HEAD
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
set_source_files_properties(commit.cpp PROPERTIES
  COMPILE_DEFINITIONS BENCHRVV_BUILD_COMMIT="${commit}")
