include(../example.cmake)
sprawl_example(Sprawl::app COOK "${PROJECT_SOURCE_DIR}/examples/world/world.toml")
