benchrvv_library(driver_cli host
  command_line.cpp completion.cpp declarations.cpp descriptor.cpp expansion.cpp family.cpp files.cpp
  inline_values.cpp npy.cpp option_table.cpp pattern.cpp reader.cpp run_values.cpp text.cpp
  tokens.cpp)
target_link_libraries(driver_cli PUBLIC driver_base PRIVATE CLI11::CLI11 driver_results)

# A new family adds its file to this folder and its name to families.cpp.
file(GLOB family_sources CONFIGURE_DEPENDS ../families/*.cpp)
target_sources(driver_cli PRIVATE ${family_sources})
