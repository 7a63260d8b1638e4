sprawl_module(USES core memory trace jobs)
