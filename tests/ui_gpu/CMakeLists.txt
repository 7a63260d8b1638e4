sprawl_test(ONE_PROCESS Sprawl::ui_gpu)
