foreach(side host riscv)
  benchrvv_library(planner_${side} ${side} planner.cpp thread_pool.cpp)
  target_link_libraries(planner_${side} PUBLIC api_${side})
endforeach()
