cmake_minimum_required(VERSION 3.25)

# One clang builds both sides: the driver for this machine and the backends for riscv64.
if(NOT DEFINED ENV{CXX} AND NOT CMAKE_TOOLCHAIN_FILE)
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++-21 clang++-20 clang++-19 clang++ c++)
endif()

project(benchrvv VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Validates and times RISC-V Vector kernels")
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "benchrvv runs only on Linux; scripts/run prints a container command for it")
endif()

option(BENCHRVV_DRIVER "Build the command-line tool, not only the kernels and backends" ON)
option(BENCHRVV_TESTS "Build the tests" OFF)
option(BENCHRVV_WERROR "Treat warnings as errors" OFF)
option(BENCHRVV_UNITY "Compile each folder as one file: far quicker, but not after a small edit" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${BENCHRVV_WERROR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Contraction would make results depend on the compiler; code that wants a fused step says so.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                    -fno-math-errno)

include(cmake/Sides.cmake)
include(cmake/Protocol.cmake)

add_subdirectory(src/kernels/api)
add_subdirectory(src/kernels)
add_subdirectory(src/backend)
if(BENCHRVV_DRIVER)
  add_subdirectory(src/reference)
  add_subdirectory(src/driver)
endif()
if(BENCHRVV_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Install.cmake)
