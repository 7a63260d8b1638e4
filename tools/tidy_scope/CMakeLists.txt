# Loaded into clang-tidy, which supplies Clang's symbols.
add_library(tidy_scope MODULE EXCLUDE_FROM_ALL plugin.cpp)
set_target_properties(tidy_scope PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_compile_options(tidy_scope PRIVATE -O0 -fno-sanitize=all)
target_link_options(tidy_scope PRIVATE -fno-sanitize=all)
