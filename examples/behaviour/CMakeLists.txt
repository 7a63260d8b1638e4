include(../example.cmake)
sprawl_example(Sprawl::ai)
