# Has ./run install the toolchain and libraries if they are missing, and leads the build to them. It comes before project().
include("${CMAKE_CURRENT_LIST_DIR}/compiler.cmake")

function(sprawl_default_environment result)
  get_filename_component(of_compiler "${CMAKE_CXX_COMPILER}/../../.." ABSOLUTE)
  execute_process(RESULT_VARIABLE differs ERROR_QUIET COMMAND
    "${CMAKE_COMMAND}" -E compare_files "${CMAKE_CURRENT_SOURCE_DIR}/environment.yml" "${of_compiler}/toolchain/environment.yml")
  if(DEFINED ENV{SPRAWL_ENV})
    set(${result} "$ENV{SPRAWL_ENV}" PARENT_SCOPE)
  elseif(NOT differs)
    set(${result} "${of_compiler}" PARENT_SCOPE)
  elseif(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR OR EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/.env")
    set(${result} "${CMAKE_CURRENT_SOURCE_DIR}/.env" PARENT_SCOPE)
  else()
    # Not among the sources, which FetchContent may delete and clone again.
    set(${result} "${CMAKE_CURRENT_BINARY_DIR}/env" PARENT_SCOPE)
  endif()
endfunction()

sprawl_default_environment(environment)
set(SPRAWL_ENV "${environment}" CACHE PATH "Folder for Sprawl's toolchain and libraries")
set(SPRAWL_HEADER_LIBRARIES "$ENV{SPRAWL_HEADER_LIBRARIES}" CACHE PATH
  "Folder that holds osmium/, protozero/, stb/ and tiny_gltf.h, if not the one in SPRAWL_ENV")
execute_process(
  COMMAND env "SPRAWL_ENV=${SPRAWL_ENV}" "SPRAWL_HEADER_LIBRARIES=${SPRAWL_HEADER_LIBRARIES}"
          "${CMAKE_CURRENT_SOURCE_DIR}/run" exec printenv SPRAWL_HEADER_LIBRARIES
  OUTPUT_VARIABLE sprawl_header_folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

set(sprawl_toolchain "${SPRAWL_ENV}/toolchain")
list(PREPEND CMAKE_PREFIX_PATH "${sprawl_toolchain}")
sprawl_offer_compiler("${sprawl_toolchain}")
