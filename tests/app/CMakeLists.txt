find_package(SDL3 CONFIG REQUIRED)
sprawl_test(Sprawl::app Sprawl::cook SDL3::SDL3)
