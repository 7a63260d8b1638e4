# Writes the random programs of tests/shader.
add_executable(random_shaders main.cpp)
target_compile_options(random_shaders PRIVATE -O0)
