include(../example.cmake)
sprawl_example(Sprawl::cast COOK --generate 0.25)
