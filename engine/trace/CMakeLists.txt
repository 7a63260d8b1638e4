sprawl_module(USES core memory)
