# Compiler settings shared by every target.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -gline-tables-only -fno-omit-frame-pointer")

option(SPRAWL_JOIN_SOURCES "Compile the sources of each folder as one unit" ON)

set(SPRAWL_SANITIZERS "" CACHE STRING "Value for -fsanitize=")
if(SPRAWL_SANITIZERS)
  add_compile_options(-fsanitize=${SPRAWL_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SPRAWL_SANITIZERS})
endif()

# Contraction is off so that inlining cannot change a result: cooks and lock-step runs must repeat bit for bit.
add_compile_options(-march=x86-64-v3 -ffp-contract=off -fno-math-errno -pthread -ffunction-sections -fdata-sections)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-designated-field-initializers)
add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
add_link_options(-pthread -Wl,--gc-sections -Wl,--as-needed)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Werror)
else()
  # The other project's warnings are not for this code, and with no build type it would still want a quick engine.
  add_compile_options(-w "$<$<CONFIG:>:-O2;-DNDEBUG>")
endif()
