find_package(embree 4 CONFIG REQUIRED)
sprawl_test(Sprawl::cook embree)
