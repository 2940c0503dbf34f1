benchrvv_unit_test(inspection LINK driver_inspection)
target_compile_definitions(test_inspection PRIVATE INSPECTED="$<TARGET_FILE:inspected>")
add_dependencies(test_inspection inspected)
