benchrvv_backend(moody host moody.cpp)
target_link_libraries(backend_moody PRIVATE kernels_scalar_host)
