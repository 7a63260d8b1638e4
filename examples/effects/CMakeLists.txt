include(../example.cmake)
sprawl_example(Sprawl::app Sprawl::city Sprawl::cook Sprawl::import)
