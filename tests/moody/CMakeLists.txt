benchrvv_backend(moody host moody.cpp)
target_link_libraries(backend_moody PRIVATE kernels_scalar_host)
set_target_properties(backend_moody PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
