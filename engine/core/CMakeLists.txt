sprawl_module()
