# One folder is one target, and sees the headers of only the folders that it names.

# A folder may use only folders on earlier lines.
set(SPRAWL_LAYERS
  "math"
  "core"
  "memory"
  "trace"
  "jobs"
  "frame reflect ui"
  "format"
  "resource shader scene"
  "gpu"
  "graph"
  "render ui_gpu physics animation"
  "world"
  "effects entity cast"
  "collision"
  "ai"
  "app"
  "game"
  # tools/
  "prefab shaderc picture"
  "city cook"
  "import"
  "reload remote"
  "editor play"
  "cli")

function(sprawl_layer_of folder result)
  set(index 0)
  foreach(line IN LISTS SPRAWL_LAYERS)
    if(" ${line} " MATCHES " ${folder} ")
      set(${result} ${index} PARENT_SCOPE)
      return()
    endif()
    math(EXPR index "${index} + 1")
  endforeach()
  message(FATAL_ERROR "The folder '${folder}' has no line in SPRAWL_LAYERS")
endfunction()

# sprawl_add_modules([folder...])
# Adds those folders and all that they use; or every one. In another project, a target is built only once it is linked.
function(sprawl_add_modules)
  string(REPLACE " " ";" folders "${SPRAWL_LAYERS}")
  # Users come before what they use, and the translator after all that may have shaders.
  list(REVERSE folders)
  list(REMOVE_ITEM folders shaderc)
  list(APPEND folders shaderc)
  foreach(name IN LISTS ARGN)
    if(NOT name IN_LIST folders)
      list(JOIN folders ", " names)
      message(FATAL_ERROR "Sprawl has no component '${name}'. It has ${names}.")
    endif()
  endforeach()
  if(NOT ARGN OR cli IN_LIST ARGN)
    set_property(GLOBAL PROPERTY SPRAWL_WANTED ${folders})
  else()
    set_property(GLOBAL PROPERTY SPRAWL_WANTED ${ARGN})
  endif()
  set(exclusion "")
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(exclusion EXCLUDE_FROM_ALL)
  endif()

  foreach(folder IN LISTS folders)
    get_property(wanted GLOBAL PROPERTY SPRAWL_WANTED)
    foreach(path engine/${folder} tools/${folder} ${folder})
      if(folder IN_LIST wanted AND EXISTS "${PROJECT_SOURCE_DIR}/${path}/CMakeLists.txt")
        add_subdirectory(${path} ${exclusion})
      endif()
    endforeach()
  endforeach()
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt.
function(sprawl_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}" ${ARGN})
  endforeach()
endfunction()

set(SPRAWL_COMMON_HEADERS
  <boost/container/small_vector.hpp> <boost/container/static_vector.hpp> <boost/container/string.hpp>
  <boost/container/vector.hpp> <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp>
  <algorithm> <array> <atomic> <bit> <chrono> <cmath> <cstdint> <cstring> <expected> <functional> <memory> <mutex>
  <numeric> <optional> <ranges> <span> <string_view> <thread> <utility>)

# A precompiled header for the targets that share `options`. It holds no header of ours, so it hides no layering fault.
function(sprawl_precompiled_header name)
  cmake_parse_arguments(arg "" "" "HEADERS;OPTIONS;LINKS" ${ARGN})
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/${name}.cpp")
  target_precompile_headers(${name} PRIVATE ${SPRAWL_COMMON_HEADERS} ${arg_HEADERS})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  target_link_libraries(${name} PRIVATE Boost::headers ${arg_LINKS})
  # The compiled header holds its own path. It is not cached, and ccache hashes the .sum file in its place, so that
  # checkouts can share one cache.
  set_target_properties(${name} PROPERTIES CXX_COMPILER_LAUNCHER "")
  file(SHA256 "${PROJECT_SOURCE_DIR}/environment.yml" environment)
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum"
    CONTENT "${environment} ${SPRAWL_COMMON_HEADERS} ${ARGN}")
endfunction()

sprawl_precompiled_header(sprawl_engine_pch OPTIONS -fno-exceptions)
sprawl_precompiled_header(sprawl_tools_pch HEADERS <filesystem> <fstream> <map> <string> <unordered_map> <vector>)

# sprawl_join_sources(target file...)
# Compiles the files of each folder as one unit, which takes a third of the time. A name that is private to a file must
# therefore be unique in its folder. A file that defines a macro is compiled alone, since that would reach the others.
function(sprawl_join_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SPRAWL_JOIN_SOURCES} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_RELOCATABLE ON)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    file(STRINGS "${source}" macros REGEX "^#define ")
    if(NOT macros)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# sprawl_module([USES folder...] [PUBLIC library...] [PRIVATE library...] [EXCLUDE file...])
# Makes Sprawl::<folder> from every .cpp under the current folder. Its headers are <sprawl/<folder>/...>.
function(sprawl_module)
  cmake_parse_arguments(arg "" "" "USES;PUBLIC;PRIVATE;EXCLUDE" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(target sprawl_${folder})

  sprawl_layer_of(${folder} own_layer)
  foreach(used IN LISTS arg_USES)
    sprawl_layer_of(${used} used_layer)
    if(NOT used_layer LESS own_layer)
      message(FATAL_ERROR "'${folder}' may not use '${used}', which is not above it in SPRAWL_LAYERS")
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY SPRAWL_WANTED ${arg_USES})

  set(include_root "${PROJECT_BINARY_DIR}/include/${folder}")
  file(MAKE_DIRECTORY "${include_root}/sprawl")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${include_root}/sprawl/${folder}" SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(REMOVE_ITEM sources ${arg_EXCLUDE} "")
  if(sources)
    set(scope PUBLIC)
    add_library(${target} STATIC ${sources})
    sprawl_join_sources(${target} ${sources})
    target_link_libraries(${target} PRIVATE Boost::headers ${arg_PRIVATE})
    if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL "${PROJECT_SOURCE_DIR}/tools/${folder}")
      target_compile_options(${target} PRIVATE -fno-exceptions)
      target_precompile_headers(${target} REUSE_FROM sprawl_engine_pch)
    else()
      target_precompile_headers(${target} REUSE_FROM sprawl_tools_pch)
    endif()
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()
  add_library(Sprawl::${folder} ALIAS ${target})
  set_property(GLOBAL APPEND PROPERTY SPRAWL_MODULES ${folder})
  target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${include_root}>")
  target_compile_features(${target} INTERFACE cxx_std_23)
  set_target_properties(${target} PROPERTIES SPRAWL_USES "${arg_USES}")
  # Another project's warnings are not for these headers.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES SYSTEM ON)
  endif()
  list(TRANSFORM arg_USES PREPEND Sprawl::)
  target_link_libraries(${target} ${scope} ${arg_USES} ${arg_PUBLIC})
endfunction()

# sprawl_embed_files(target folder)
# Lets the target's sources `#include "<folder>.inc"`, which is `{"name", "text"},` for each text file under the folder.
function(sprawl_embed_files target folder)
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${folder}.inc")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)
  add_custom_command(OUTPUT "${output}" DEPENDS ${files} "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dfolder=${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "-Doutput=${output}" -P "${script}")
  target_sources(${target} PRIVATE "${output}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
