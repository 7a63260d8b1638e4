sprawl_test(ONE_PROCESS Sprawl::cast Sprawl::cook Sprawl::import)
