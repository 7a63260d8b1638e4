sprawl_module(USES math core memory trace jobs format resource)
