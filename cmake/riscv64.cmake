# A toolchain file that builds everything, the driver too, as static riscv64 programs with clang.
# scripts/bundle uses it.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR riscv64)
find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++-21 clang++-20 clang++-19 REQUIRED)
set(CMAKE_CXX_COMPILER_TARGET riscv64-linux-gnu)
set(CMAKE_CXX_FLAGS_INIT -march=rv64gc)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fuse-ld=lld")
