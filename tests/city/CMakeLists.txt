sprawl_test(Sprawl::city Sprawl::import)
target_compile_options(test_city PRIVATE -Wno-missing-field-initializers)
set_source_files_properties(style_test.cpp PROPERTIES
  COMPILE_DEFINITIONS SPRAWL_DEFAULT_STYLE="${PROJECT_SOURCE_DIR}/styles/neon.toml")
