find_package(Jolt CONFIG REQUIRED)
sprawl_mend_jolt()

# Jolt exports no type information, so what derives from its classes can have none.
sprawl_precompiled_header(sprawl_jolt_pch OPTIONS -fno-exceptions -fno-rtti LINKS Jolt::Jolt
  HEADERS <Jolt/Jolt.h> <Jolt/Physics/PhysicsSystem.h>)
sprawl_module(USES math core memory trace jobs frame PRIVATE Jolt::Jolt)
target_compile_options(sprawl_physics PRIVATE -fno-rtti)
set_target_properties(sprawl_physics PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM sprawl_jolt_pch)
add_dependencies(sprawl_physics sprawl_jolt_pch)
