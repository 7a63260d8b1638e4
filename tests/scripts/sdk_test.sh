#!/usr/bin/env bash
# Installs the build in the second argument, moves it, and builds a project elsewhere against it.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

cd "$work" || exit
cmake --install "$2" --prefix "$work/first" >/dev/null
mv first "the sdk"
cp -r "$root/tests/scripts/sdk_project" "my project"
build() { cmake --build out | tee log || { cat log >&2; exit 1; }; }

expect "sprawl runs" "the sdk/bin/sprawl" --version
expect "the translator finds the language by itself" "the sdk/bin/sprawl-shaderc" "my project/scale_shader.h" -DBIAS=0 -o scale.spv
expect "and writes valid SPIR-V" spirv-val --target-env vulkan1.3 scale.spv

cmake -S "my project" -B out -G Ninja --toolchain "$work/the sdk/lib/cmake/Sprawl/toolchain.cmake" -DBIAS=1 >/dev/null
build >/dev/null
expect "the shader runs on both machines" test "$(out/scale)" = "10 10"
expect "a second build does nothing" grep -q "no work to do" <(build)

sed -i 's/= 2/= 3/' "my project/power.h"
build >/dev/null
expect "an edit to an included header reaches the GPU" test "$(out/scale)" = "28 28"
