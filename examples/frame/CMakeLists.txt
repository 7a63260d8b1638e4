include(../example.cmake)
sprawl_example(Sprawl::frame)
