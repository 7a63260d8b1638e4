# The shader translator. It uses no engine folder, since their shaders wait for it.
find_library(SPRAWL_CLANG_LIBRARY clang-cpp REQUIRED)
find_library(SPRAWL_LLVM_LIBRARY LLVM REQUIRED)
find_package(SPIRV-Tools CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(sprawl-shaderc ${sources})
add_executable(Sprawl::shaderc ALIAS sprawl-shaderc)
# Clang's headers are most of the cost, so they are read once.
set_target_properties(sprawl-shaderc PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_RELOCATABLE ON)
# They mention #embed, and ccache then finds a result only by preprocessing, which its depend mode leaves out.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set_property(TARGET sprawl-shaderc PROPERTY CXX_COMPILER_LAUNCHER env -u CCACHE_DEPEND ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()
# Clang's inline allocators would poison memory that its library then uses, so no sanitizer either.
target_compile_options(sprawl-shaderc PRIVATE -O1 -fno-sanitize=all)
target_link_options(sprawl-shaderc PRIVATE -fno-sanitize=all)
target_include_directories(sprawl-shaderc PRIVATE .)
set_source_files_properties(clang_program.cpp PROPERTIES COMPILE_DEFINITIONS SPRAWL_CLANG_PROGRAM="${CMAKE_CXX_COMPILER}")
target_link_libraries(sprawl-shaderc PRIVATE
  ${SPRAWL_CLANG_LIBRARY} ${SPRAWL_LLVM_LIBRARY} glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools)
