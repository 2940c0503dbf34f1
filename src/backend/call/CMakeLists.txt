# What `--source` links a user's kernel with. It is built beforehand, so that only the kernel and a
# few lines of C are compiled for each run. The driver links the part that tells it what to write.
benchrvv_sources(sources)
list(REMOVE_ITEM sources main.cpp)
benchrvv_library(call_host host ${sources})
target_link_libraries(call_host PUBLIC api_host)

set(folder ${PROJECT_BINARY_DIR}/${BENCHRVV_BACKEND_DIRECTORY}/call)
benchrvv_sources(fences ../arrays)
benchrvv_library(call_riscv riscv ${sources} ${fences} main.cpp
  $<TARGET_OBJECTS:serve_riscv> $<TARGET_OBJECTS:api_riscv>)
target_link_libraries(call_riscv PRIVATE serve_riscv)
set_target_properties(call_riscv PROPERTIES OUTPUT_NAME call ARCHIVE_OUTPUT_DIRECTORY ${folder})
configure_file(call.h ${folder}/call.h COPYONLY)
