sprawl_test(Sprawl::core)
