# The SDK: every module's library and headers, the two programs, and the package that find_package(Sprawl) reads.
get_property(modules GLOBAL PROPERTY SPRAWL_MODULES)
add_custom_target(sprawl_sdk)
add_dependencies(sprawl_sdk sprawl sprawl-shaderc)

set(lists "${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake")
foreach(folder IN LISTS modules)
  set(target sprawl_${folder})
  get_target_property(source ${target} SOURCE_DIR)
  list(APPEND lists "${source}/CMakeLists.txt")
  add_dependencies(sprawl_sdk ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${folder})
  target_compile_features(${target} INTERFACE "$<INSTALL_INTERFACE:cxx_std_23>")
  # Inline code must give the same bits in a game as in the libraries.
  target_compile_options(${target} INTERFACE "$<INSTALL_INTERFACE:-march=x86-64-v3;-ffp-contract=off>")
  install(TARGETS ${target} EXPORT Sprawl ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
  install(DIRECTORY "${source}/" DESTINATION include/sprawl/${folder} FILES_MATCHING PATTERN *.h)
endforeach()

set_target_properties(sprawl-shaderc PROPERTIES EXPORT_NAME shaderc)
set_target_properties(sprawl_header_libraries PROPERTIES EXPORT_NAME header_libraries)
install(TARGETS sprawl sprawl-shaderc sprawl_header_libraries EXPORT Sprawl RUNTIME DESTINATION bin)
install(EXPORT Sprawl NAMESPACE Sprawl:: FILE targets.cmake DESTINATION lib/cmake/Sprawl)

# Static libraries need what they link, so the package looks for it with the modules' own calls.
set(finds "")
foreach(list IN LISTS lists)
  file(STRINGS "${list}" calls REGEX "^find_package\\(.*\\)$")
  list(APPEND finds ${calls})
endforeach()
list(REMOVE_DUPLICATES finds)
list(JOIN finds "\n" finds)

include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/sdk")
configure_file(cmake/SprawlConfig.cmake.in "${package}/SprawlConfig.cmake" @ONLY)
write_basic_package_version_file("${package}/SprawlConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
file(CONFIGURE OUTPUT "${package}/toolchain.cmake" @ONLY CONTENT [[
# For `cmake --toolchain`: the compiler that built this SDK, and the way to the SDK itself.
set(CMAKE_C_COMPILER "@CMAKE_C_COMPILER@")
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@")
set(CMAKE_LINKER_TYPE LLD)
set(Sprawl_ROOT "${CMAKE_CURRENT_LIST_DIR}")
]])
install(DIRECTORY "${package}/" DESTINATION lib/cmake/Sprawl)
install(FILES cmake/shaders.cmake DESTINATION lib/cmake/Sprawl)
install(FILES LICENSE scripts/sprawl_gdb.py DESTINATION share/sprawl)
