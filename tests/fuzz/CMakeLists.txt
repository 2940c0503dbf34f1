# docs/command-line.md says how to run this. Use a build folder of its own: the option puts the
# sanitizers in everything that is built for the host.
option(BENCHRVV_FUZZ "Build the fuzzer of the command line, under ASan and UBSan" OFF)

if(BENCHRVV_FUZZ)
  set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  target_compile_options(side_host INTERFACE ${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  target_link_options(side_host INTERFACE ${sanitizers})
  add_executable(fuzz_batch batch.cpp)
  target_link_options(fuzz_batch PRIVATE -fsanitize=fuzzer)
else()
  # Compiled all the same, so that it cannot fall behind the code.
  add_library(fuzz_batch OBJECT batch.cpp)
endif()
target_link_libraries(fuzz_batch PRIVATE side_host driver_cli)
