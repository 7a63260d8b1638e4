find_package(harfbuzz CONFIG REQUIRED)
sprawl_test(Sprawl::ui harfbuzz::harfbuzz harfbuzz::subset)
target_compile_definitions(test_ui PRIVATE SPRAWL_STANDARD_FONT="${SPRAWL_STANDARD_FONT}")
