find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# None of this code is hot, and it compiles in half the time at -O1.
sprawl_precompiled_header(sprawl_cli_pch
  HEADERS <nlohmann/json.hpp> <filesystem> <format> <string> <vector> OPTIONS -O1 LINKS nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sprawl ${sources})
add_executable(Sprawl::sprawl ALIAS sprawl)
sprawl_join_sources(sprawl ${sources})
# This folder is compiled last, and CLI11 alone keeps a second core busy.
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(sprawl PRIVATE -O1)
target_precompile_headers(sprawl REUSE_FROM sprawl_cli_pch)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS SPRAWL_VERSION="${PROJECT_VERSION}")
target_link_libraries(sprawl PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json
  Sprawl::cook Sprawl::city Sprawl::import)

find_package(tomlplusplus CONFIG REQUIRED)
target_link_libraries(sprawl PRIVATE Sprawl::play Sprawl::editor tomlplusplus::tomlplusplus sprawl_header_libraries)
sprawl_embed_files(sprawl new_game)
