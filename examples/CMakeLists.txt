# A project of its own, built against an installed benchrvv: see docs/backends.md.
cmake_minimum_required(VERSION 3.25)
project(hardswish LANGUAGES CXX)

find_package(benchrvv REQUIRED)

add_executable(hardswish hardswish.cpp)
target_compile_options(hardswish PRIVATE -O2 -march=rv64gcv)
target_link_libraries(hardswish PRIVATE benchrvv::backend)
