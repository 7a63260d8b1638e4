sprawl_test(Sprawl::collision Sprawl::cook Sprawl::city Sprawl::import)
