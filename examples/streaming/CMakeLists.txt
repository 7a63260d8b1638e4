include(../example.cmake)
sprawl_example(Sprawl::world COOK "${PROJECT_SOURCE_DIR}/examples/world/world.toml")
