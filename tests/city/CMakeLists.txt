sprawl_test(Sprawl::city Sprawl::import)
target_compile_options(test_city PRIVATE -Wno-missing-field-initializers)
