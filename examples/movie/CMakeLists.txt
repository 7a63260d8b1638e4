include(../example.cmake)
sprawl_example(Sprawl::ui_gpu)
