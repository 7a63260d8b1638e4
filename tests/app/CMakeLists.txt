sprawl_test(Sprawl::app)
