sprawl_module(USES math core memory trace jobs frame format resource scene physics world effects)
