sprawl_test(Sprawl::jobs)
