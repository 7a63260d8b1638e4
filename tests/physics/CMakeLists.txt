sprawl_test(Sprawl::physics)
