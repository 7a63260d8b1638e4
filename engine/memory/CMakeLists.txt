sprawl_module(USES core PUBLIC Boost::headers)
