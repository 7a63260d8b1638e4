find_package(embree 4 CONFIG REQUIRED)
sprawl_test(ONE_PROCESS Sprawl::render embree)
