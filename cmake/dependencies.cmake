# Third-party libraries that more than one folder uses. A library with one user is found in that folder.
find_package(Boost 1.91 CONFIG REQUIRED)

set(SPRAWL_HEADER_LIBRARIES "" CACHE PATH "Folder that holds osmium/, protozero/, stb/ and tiny_gltf.h")
add_library(sprawl_header_libraries INTERFACE)
target_include_directories(sprawl_header_libraries SYSTEM INTERFACE
  "${SPRAWL_HEADER_LIBRARIES}" "${SPRAWL_HEADER_LIBRARIES}/stb")
