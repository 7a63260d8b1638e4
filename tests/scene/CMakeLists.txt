sprawl_test(Sprawl::scene)
