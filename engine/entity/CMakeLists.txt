sprawl_module(USES math core memory trace jobs frame reflect format resource scene physics world)
