find_package(harfbuzz CONFIG REQUIRED)
find_library(SPRAWL_FRIBIDI fribidi REQUIRED)
find_file(SPRAWL_STANDARD_FONT DejaVuSans.ttf PATH_SUFFIXES fonts REQUIRED)

sprawl_module(USES math core memory trace jobs PRIVATE harfbuzz::harfbuzz "${SPRAWL_FRIBIDI}")
set_source_files_properties(fonts.cpp PROPERTIES
  COMPILE_DEFINITIONS SPRAWL_STANDARD_FONT="${SPRAWL_STANDARD_FONT}" SKIP_PRECOMPILE_HEADERS ON)
