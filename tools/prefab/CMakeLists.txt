sprawl_module(USES math core format)
