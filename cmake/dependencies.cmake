# Third-party libraries that more than one folder uses. A library with one user is found in that folder.
find_package(Boost 1.91 CONFIG REQUIRED)

add_library(sprawl_header_libraries INTERFACE)
target_include_directories(sprawl_header_libraries SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${sprawl_header_folder};${sprawl_header_folder}/stb>")

# Follows find_package(Jolt). The package is a Distribution build, whose own target would claim Jolt's debug features in
# our other configurations.
function(sprawl_mend_jolt)
  get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(GENEX_STRIP "${definitions}" definitions)
  set_target_properties(Jolt::Jolt PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG" INTERFACE_COMPILE_OPTIONS "")
endfunction()
