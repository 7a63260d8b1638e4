# Third-party libraries that more than one folder uses. A library with one user is found in that folder.
find_package(Boost 1.91 CONFIG REQUIRED)

set(SPRAWL_HEADER_LIBRARIES "" CACHE PATH "Folder that holds osmium/, protozero/, stb/ and tiny_gltf.h")
add_library(sprawl_header_libraries INTERFACE)
target_include_directories(sprawl_header_libraries SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${SPRAWL_HEADER_LIBRARIES};${SPRAWL_HEADER_LIBRARIES}/stb>")

# The package is a Distribution build, whose own target would claim Jolt's debug features in our other configurations.
find_package(Jolt CONFIG REQUIRED)
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
string(GENEX_STRIP "${jolt_definitions}" jolt_definitions)
set_target_properties(Jolt::Jolt PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG" INTERFACE_COMPILE_OPTIONS "")
