sprawl_test(ONE_PROCESS Sprawl::game Sprawl::city Sprawl::cook Sprawl::import)
