sprawl_test(Sprawl::memory)
