find_package(SDL3 CONFIG REQUIRED)
sprawl_test(Sprawl::app SDL3::SDL3)
