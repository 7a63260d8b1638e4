sprawl_test(Sprawl::city)
target_compile_options(test_city PRIVATE -Wno-missing-field-initializers)
