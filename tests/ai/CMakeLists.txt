sprawl_test(Sprawl::ai Sprawl::city Sprawl::import)
target_compile_options(test_ai PRIVATE -Wno-missing-field-initializers)
