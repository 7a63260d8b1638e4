sprawl_test(Sprawl::app Sprawl::cook)
