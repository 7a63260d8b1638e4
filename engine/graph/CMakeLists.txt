sprawl_module(USES math core memory shader gpu)
