find_package(Vulkan 1.3 REQUIRED)
sprawl_module(USES math core memory trace jobs shader PUBLIC Vulkan::Vulkan)
