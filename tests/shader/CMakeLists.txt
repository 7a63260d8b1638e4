sprawl_test(ONE_PROCESS Sprawl::shader Sprawl::gpu Sprawl::reload)
target_compile_definitions(test_shader PRIVATE RECIPES="${CMAKE_BINARY_DIR}/shaders")

set(SPRAWL_RANDOM_SHADERS "1;8" CACHE STRING "The first seed of the random shaders, and their number")
set(random "${CMAKE_CURRENT_BINARY_DIR}/random_shader.h")
add_custom_command(OUTPUT "${random}" COMMAND random_shaders ${SPRAWL_RANDOM_SHADERS} "${random}" DEPENDS random_shaders VERBATIM)
target_sources(test_shader PRIVATE "${random}")
target_include_directories(test_shader PRIVATE .)
# As a system header it is not linted.
target_include_directories(test_shader SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB shaders CONFIGURE_DEPENDS *_shader.h)
sprawl_add_shaders(test_shader CHECK_ARRAYS ${shaders} "${random}")
