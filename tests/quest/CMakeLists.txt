sprawl_test(ONE_PROCESS Sprawl::game Sprawl::collision Sprawl::import Sprawl::cook)
