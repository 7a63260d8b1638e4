# shellcheck shell=bash
# Installs the toolchain and libraries, and sets the variables that a build needs. Sourced by ./run, which sets $root.

: "${root:?}"
SPRAWL_ENV="$(readlink -m "${SPRAWL_ENV:-$root/.env}")"
export SPRAWL_ENV
toolchain="$SPRAWL_ENV/toolchain"

micromamba_url="${SPRAWL_MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64}"
micromamba_sha256="${SPRAWL_MICROMAMBA_SHA256:-366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3}"

say() { printf '%s\n' "$*" >&2; }
die() { say "run: $*"; exit 1; }

# with_lock FOLDER COMMAND...: makes the folder, and runs the command while no other ./run works in it.
with_lock() {
    [[ -d "$1" ]] || mkdir -p "$1"
    {
        flock --timeout 2 9 || { say "Waiting for another ./run in $1"; flock 9; }
        "${@:2}" 9<&-
    } 9<"$1"
}

fetch_micromamba() {
    local program="$SPRAWL_ENV/micromamba"
    say "Fetching micromamba"
    curl --fail --silent --show-error --location --output "$program.part" "$micromamba_url" ||
        die "cannot download $micromamba_url; put micromamba, mamba or conda on PATH"
    if [[ "$(sha256sum <"$program.part")" != "$micromamba_sha256  -" ]]; then
        rm "$program.part"
        die "$micromamba_url does not have the checksum $micromamba_sha256"
    fi
    chmod +x "$program.part"
    mv "$program.part" "$program"
}

install_toolchain() {
    cmp --silent "$root/environment.yml" "$toolchain/environment.yml" && return
    mkdir -p "$SPRAWL_ENV/home"
    local installer
    if ! installer="$(type -P micromamba || type -P mamba || type -P conda)"; then
        installer="$SPRAWL_ENV/micromamba"
        [[ -x "$installer" ]] || fetch_micromamba
    fi
    say "Installing the toolchain into $toolchain (3.5 GB, once)"
    rm -rf "$toolchain"
    # The installers keep caches and a list of environments under $HOME; the user's own settings still apply.
    local settings=()
    [[ -f "${HOME:-}/.condarc" ]] && settings=("CONDARC=${CONDARC:-$HOME/.condarc}")
    env "${settings[@]}" HOME="$SPRAWL_ENV/home" XDG_CACHE_HOME="$SPRAWL_ENV/home" \
        MAMBA_ROOT_PREFIX="$SPRAWL_ENV/home" CONDA_PKGS_DIRS="$SPRAWL_ENV/home/pkgs" \
        "$installer" env create --yes --quiet --prefix "$toolchain" --file "$root/environment.yml" >&2 ||
        die "$installer could not install environment.yml"
    cp "$root/environment.yml" "$toolchain/environment.yml"
}

# Four header-only libraries are not on conda-forge. apt can fetch and unpack them without root.
install_header_libraries() {
    [[ -d "$SPRAWL_HEADER_LIBRARIES" ]] && return
    type -P apt-get >/dev/null ||
        die "no apt-get: set SPRAWL_HEADER_LIBRARIES to a folder that holds osmium/, protozero/, stb/ and tiny_gltf.h"
    say "Fetching libosmium, protozero, tinygltf and stb"
    local work="$SPRAWL_ENV/apt" package
    local apt=(apt-get -qq "-oDir::State::Lists=$work/lists" "-oDir::Cache=$work/cache" "-oAPT::Sandbox::User=$(id -un)")
    rm -rf "$work"
    mkdir -p "$work/lists/partial" "$work/cache"
    (cd "$work" && "${apt[@]}" update && "${apt[@]}" download libosmium2-dev libprotozero-dev libtinygltf-dev libstb-dev) >&2 ||
        die "apt-get could not fetch the header-only libraries"
    for package in "$work"/*.deb; do dpkg -x "$package" "$work/files"; done
    mv "$work/files/usr/share/doc" "$work/files/usr/include/licences"
    mv "$work/files/usr/include" "$SPRAWL_HEADER_LIBRARIES"
    rm -rf "$work"
}

set_up_environment() {
    export SPRAWL_HEADER_LIBRARIES="${SPRAWL_HEADER_LIBRARIES:-$SPRAWL_ENV/headers}"
    with_lock "$SPRAWL_ENV" install_toolchain
    with_lock "$SPRAWL_ENV" install_header_libraries
    # The toolchain's Vulkan loader looks here too, so a game finds the software driver without ./run.
    [[ -e "$toolchain/etc/vulkan" || ! -d "$toolchain/etc" ]] || ln -sfn ../share/vulkan "$toolchain/etc/vulkan"
    export PATH="$toolchain/bin:$PATH" CC="$toolchain/bin/clang" CXX="$toolchain/bin/clang++"
    export CCACHE_DIR="$SPRAWL_ENV/ccache" CCACHE_TEMPDIR="$SPRAWL_ENV/ccache/tmp" CCACHE_BASEDIR="$root" CCACHE_DEPEND=1
    export CCACHE_PCH_EXTSUM=1 CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    # The software driver and the validation layer are offered beside the machine's own, never instead of them.
    export VK_ADD_DRIVER_FILES="$toolchain/share/vulkan/icd.d/lvp_icd.x86_64.json"
    export VK_ADD_LAYER_PATH="$toolchain/share/vulkan/explicit_layer.d"
    export TSAN_OPTIONS="${TSAN_OPTIONS:-suppressions=\"$root/scripts/tsan_suppressions.txt\"}"
    export LSAN_OPTIONS="${LSAN_OPTIONS:-suppressions=\"$root/scripts/lsan_suppressions.txt\":print_suppressions=0}"
    # What an unloaded driver's globals held would count as leaked.
    [[ "${SPRAWL_PRESET:-}" != asan ]] || export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1
    export MESA_SHADER_CACHE_DIR="$SPRAWL_ENV/shader-cache"
    [[ ! -d "$root/../shared/data" ]] || export SPRAWL_SAMPLE_DATA="${SPRAWL_SAMPLE_DATA:-$root/../shared/data}"
}
