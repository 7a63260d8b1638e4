find_package(embree 4 CONFIG REQUIRED)
sprawl_test(ONE_PROCESS Sprawl::render embree)
set_tests_properties(render PROPERTIES COST 200)  # The longest, so it starts first.
sprawl_add_shaders(test_render geometry_probe_shader.h poison_shader.h crowding_shader.h slots_shader.h)
