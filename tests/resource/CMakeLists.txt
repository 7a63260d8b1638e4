sprawl_test(Sprawl::resource)
