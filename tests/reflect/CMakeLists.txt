sprawl_test(Sprawl::reflect)
