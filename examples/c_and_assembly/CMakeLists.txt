# A project of its own, built against an installed benchrvv: see docs/backends.md.
cmake_minimum_required(VERSION 3.25)
project(c_and_assembly LANGUAGES C CXX ASM)

find_package(benchrvv REQUIRED)

add_executable(c_and_assembly backend.cpp square.c abs.S)
set_source_files_properties(square.c abs.S PROPERTIES COMPILE_OPTIONS "-O2;-march=rv64gcv")
target_link_libraries(c_and_assembly PRIVATE benchrvv::backend)
