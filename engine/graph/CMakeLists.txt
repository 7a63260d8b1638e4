sprawl_module(USES math core memory jobs shader gpu)
