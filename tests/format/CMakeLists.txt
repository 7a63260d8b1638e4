sprawl_test(Sprawl::format)
