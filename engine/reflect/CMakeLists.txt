sprawl_module(USES math core memory)
