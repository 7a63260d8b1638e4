sprawl_test(ONE_PROCESS Sprawl::math)
