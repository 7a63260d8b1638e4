sprawl_test(Sprawl::resource Sprawl::cook)
