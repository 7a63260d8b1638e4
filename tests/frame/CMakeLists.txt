sprawl_test(Sprawl::frame)
