find_package(Boost 1.91 CONFIG REQUIRED COMPONENTS context)
sprawl_module(USES math core memory PRIVATE Boost::context)
set_property(GLOBAL APPEND PROPERTY SPRAWL_WANTED shaderc)
