# What `cmake --install` and CPack deliver: see docs/install.md. The component "tool" is what runs;
# "development" is for building one's own backend, or a program that calls the kernels.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tool)
# Builds that component alone.
add_custom_target(tool)
if(BENCHRVV_DRIVER)
  add_dependencies(tool benchrvv)
  install(TARGETS benchrvv DESTINATION bin)
endif()
foreach(name rvv scalar copy onednn)
  if(TARGET backend_${name})
    add_dependencies(tool backend_${name})
    install(TARGETS backend_${name} DESTINATION ${BENCHRVV_BACKEND_DIRECTORY})
  endif()
endforeach()
add_dependencies(tool call_riscv)
install(FILES $<TARGET_FILE:call_riscv> src/backend/call/call.h
        DESTINATION ${BENCHRVV_BACKEND_DIRECTORY}/call)
install(DIRECTORY inputs DESTINATION ${BENCHRVV_DATA_DIRECTORY})
install(FILES completion/benchrvv DESTINATION share/bash-completion/completions)
install(DIRECTORY docs examples DESTINATION share/doc/benchrvv)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/benchrvv OPTIONAL)

# The QEMU that scripts/run brings on Debian 12. It is Debian's program, so our packages omit it.
set(emulator_directory ${BENCHRVV_BACKEND_DIRECTORY}/emulator)
install(PROGRAMS ${PROJECT_BINARY_DIR}/${emulator_directory}/qemu-riscv64
        DESTINATION ${emulator_directory} COMPONENT emulator OPTIONAL)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)

# Installs a library of ours with those that it links.
function(benchrvv_export library)
  get_target_property(done ${library} BENCHRVV_EXPORTED)
  get_target_property(imported ${library} IMPORTED)
  if(done OR imported)
    return()
  endif()
  set_target_properties(${library} PROPERTIES BENCHRVV_EXPORTED ON)
  install(TARGETS ${library} EXPORT benchrvv ARCHIVE DESTINATION lib/benchrvv)
  get_target_property(parts ${library} INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM parts REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  foreach(part IN LISTS parts)
    if(TARGET ${part})
      benchrvv_export(${part})
    endif()
  endforeach()
endfunction()

set_target_properties(api_riscv PROPERTIES EXPORT_NAME api)
set_target_properties(serve_riscv PROPERTIES EXPORT_NAME backend)
benchrvv_export(serve_riscv)
set_target_properties(kernels_rvv PROPERTIES EXPORT_NAME kernels)
benchrvv_export(kernels_rvv)
target_include_directories(api_riscv INTERFACE $<INSTALL_INTERFACE:include>)
install(DIRECTORY src/kernels/api/benchrvv src/backend/benchrvv DESTINATION include)

set(package_directory lib/cmake/benchrvv)
install(EXPORT benchrvv NAMESPACE benchrvv:: FILE benchrvv-targets.cmake
        DESTINATION ${package_directory})
write_basic_package_version_file(benchrvv-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/benchrvv-config.cmake ${PROJECT_BINARY_DIR}/benchrvv-config-version.cmake
        DESTINATION ${package_directory})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${PROJECT_BINARY_DIR} benchrvv tool / ${PROJECT_BINARY_DIR} benchrvv development /)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The benchrvv project")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks RVV 1.0 kernels against an exact reference, and times or models them.")
set(CPACK_PACKAGE_FILE_NAME benchrvv-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "binutils, git, llvm-22, clang-22 | clang-19, lld-22 | lld-19")
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv64")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS qemu-user)
  # `--source` links with the riscv64 libraries that this build uses. The package must not recommend
  # their GCC, because apt would remove gcc-multilib to install that.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} --target=riscv64-linux-gnu -print-file-name=libstdc++.a
                  OUTPUT_VARIABLE cross_library)
  if(cross_library MATCHES "/gcc-cross/riscv64-linux-gnu/([0-9]+)/")
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libstdc++-${CMAKE_MATCH_1}-dev-riscv64-cross")
  endif()
endif()
include(CPack)
