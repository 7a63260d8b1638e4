#!/usr/bin/env bash
# package.sh BUILD_FOLDER: archives `sprawl` with its libraries and licences, and prints the archive's path. See ./run package.
set -euo pipefail

root="$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")"
build="$1"
toolchain="$(readlink -f "$SPRAWL_ENV/toolchain")"
name="sprawl-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-linux-x86_64"
stage="$build/package/$name"

# Their code, or their font, is compiled into the program, so no shared library leads to them.
header_packages=(libboost-headers cli11 nlohmann_json tomlplusplus vulkan-memory-allocator libvulkan-headers libhwy
    font-ttf-dejavu-sans-mono)

# copy_licences RECORD: RECORD is an installed package's file in conda-meta/.
copy_licences() {
    local unpacked target
    unpacked="$(sed -n 's/^ *"extracted_package_dir": "\(.*\)",$/\1/p' "$1")"
    target="$stage/licences/$(basename "$1" .json)"
    mkdir -p "$target"
    sed -n 's/^ *"license": "\(.*\)",$/\1/p' "$1" >"$target/SPDX"
    # Some packages install their licence instead of keeping it in info/.
    find "$unpacked" -type f \( -path '*/info/licenses/*' -o -path '*/share/licenses/*' \) -exec cp {} "$target" \;
}

rm -rf "$build/package"
mkdir -p "$stage"/{bin,lib,licences}
cp "$root/LICENSE" "$stage"
llvm-strip -o "$stage/bin/sprawl" "$build/bin/sprawl"
cmake "-DPROGRAM=$stage/bin/sprawl" -P "$root/scripts/set_rpath.cmake" >/dev/null

# glibc and the Vulkan driver are the machine's. The toolchain's libraries already look for each other beside themselves.
ldd "$build/bin/sprawl" | sed -n 's/^\s*\(\S*\) => \(.*\) (0x.*/\1 \2/p' | while read -r soname path; do
    path="$(readlink -f "$path")"
    [[ "$path" == "$toolchain"/* ]] || continue
    llvm-strip --strip-unneeded -o "$stage/lib/$soname" "$path"
    copy_licences "$(grep -lF "\"${path#"$toolchain/"}\"" "$toolchain"/conda-meta/*.json)"
done
for package in "${header_packages[@]}"; do copy_licences "$toolchain/conda-meta/$package"-[0-9]*.json; done
if [[ -d "$SPRAWL_HEADER_LIBRARIES/licences" ]]; then
    (cd "$SPRAWL_HEADER_LIBRARIES/licences" && cp --parents ./*/copyright "$stage/licences")
else
    echo "warning: $SPRAWL_HEADER_LIBRARIES has no licences/, so those of libosmium, protozero, tinygltf and stb are left out" >&2
fi

archive="$build/$name.tar.zst"
tar -C "$build/package" --sort=name --owner=0 --group=0 -c "$name" | zstd -19 -T0 --quiet --force -o "$archive.part"
mv "$archive.part" "$archive"
echo "$archive"
