#!/usr/bin/env bash
# Installs the build in the second argument, moves it, and builds projects elsewhere against it.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/scripts/embedding.sh
source "$(dirname "$0")/embedding.sh"

cd "$work" || exit
cmake --install "$2" --prefix "$work/first" >/dev/null
mv first "the sdk"
cp -r "$root/tests/scripts/sdk_project" "my project"

expect "sprawl runs" "the sdk/bin/sprawl" --version
expect "the translator finds the language by itself" "the sdk/bin/sprawl-shaderc" "my project/scale_shader.h" -DBIAS=0 -o scale.spv
expect "and writes valid SPIR-V" spirv-val --target-env vulkan1.3 scale.spv

find "the sdk/include" -name '*.h' -printf '#include <%P>\n' >all.cpp
expect "the headers have all that they include" clang++ -std=c++23 -I "the sdk/include" -M all.cpp -o all.d
expect "the insides stay behind" test -e "$root/engine/gpu/detail/context.h" -a ! -e "the sdk/include/sprawl/gpu/detail/context.h"

expect "the toolchain file is enough" \
    quietly cmake -S "my project" -B out -G Ninja --toolchain "$work/the sdk/lib/cmake/Sprawl/toolchain.cmake" -DBIAS=1
quietly cmake --build out
expect "the shader runs on both machines" test "$(out/scale)" = "10 10"
expect "a second build does nothing" grep -q "no work to do" <(cmake --build out)

sed -i 's/= 2/= 3/' "my project/power.h"
quietly cmake --build out
expect "an edit to an included header reaches the GPU" test "$(out/scale)" = "28 28"

leave_toolchain
write_project "jobs only" <<<'find_package(Sprawl 0.0 REQUIRED COMPONENTS jobs)'
expect "a prefix path leads to a build, also for a game of an earlier release" configure_as_told -S "jobs only" -B "jobs build" "-DCMAKE_PREFIX_PATH=$work/the sdk"
check_project "jobs build"
sed -i 's/COMPONENTS jobs/COMPONENTS job/' "jobs only/CMakeLists.txt"
expect "a wrong component is named" grep -q "no component 'job'" <(cmake "jobs build" 2>&1)
