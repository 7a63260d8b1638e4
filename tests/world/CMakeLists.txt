sprawl_test(Sprawl::world Sprawl::cook)
