sprawl_module(USES core trace shader gpu)
