sprawl_module(USES import remote)
# None of this code is hot.
target_compile_options(sprawl_editor PRIVATE -O1)
set_target_properties(sprawl_editor PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM sprawl_cli_pch)

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page_files.cpp DEPENDS ${page} embed_page.cmake
  COMMAND "${CMAKE_COMMAND}" "-Dfolder=${CMAKE_CURRENT_SOURCE_DIR}/page" -Doutput=page_files.cpp
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake")
target_sources(sprawl_editor PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
