# Preloaded by tests/cli.
add_library(device_loss MODULE device_loss.cpp)
target_link_libraries(device_loss PRIVATE ${CMAKE_DL_LIBS})
