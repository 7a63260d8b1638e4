#!/usr/bin/env bash
# A clone in a path with spaces installs its own toolchain, builds, and makes a package that outlives it. Run by root,
# it does so as `nobody`. It needs the network, so .ci/run has it and ./run test does not.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

home="$work/a home" clone="$work/a home/my clone"
commit_copy "$work/origin"
git clone --quiet "$work/origin" "$clone"
# Only the caches come along, and the driver for a machine with no GPU.
mkdir "$clone/.env"
for cache in ccache shader-cache; do [[ ! -d "$SPRAWL_ENV/$cache" ]] || cp -r "$SPRAWL_ENV/$cache" "$clone/.env"; done
[[ ! -f "$HOME/.condarc" ]] || cp "$HOME/.condarc" "$home"
leave_toolchain
unset "${!SPRAWL_@}" "${!CCACHE_@}" MESA_SHADER_CACHE_DIR DISPLAY WAYLAND_DISPLAY
user=()
if ((EUID == 0)); then
    chown -R nobody: "$work"
    user=(setpriv --reuid=nobody "--regid=$(id -g nobody)" --clear-groups)
fi
as_user() { "${user[@]}" env HOME="$home" "$@"; }
cd "$home" || exit

expect "it builds and cooks" quietly as_user "$clone/run" sprawl cook --generate 0.25 -o city.world
expect "it writes nothing outside the checkout" test "$(find . -mindepth 1 -maxdepth 1 ! -name .condarc | sort | xargs -d '\n')" = "./city.world ./my clone"
expect "and nothing that git would list" test -z "$(as_user git -C "$clone" status --porcelain)"
expect "its tests look for no sample data" fails as_user "$clone/run" exec printenv SPRAWL_SAMPLE_DATA
quietly as_user "$clone/run" build sprawl_sdk
expect "its SDK works" quietly as_user "$clone/run" exec "$clone/tests/scripts/sdk_test.sh" "$clone" "$clone/build/release"
small=(--size 64x36 --frames 0 --quality low --set hud=on)
expect "it renders" quietly as_user "$clone/run" sprawl render city.world -o first.png "${small[@]}"

as_user mkdir "the package" driver
as_user "$clone/run" exec tar -C "the package" --strip-components=1 -xf "$(as_user "$clone/run" package | tail -n 1)"
as_user mv "$clone/.env"/{toolchain,shader-cache} driver
sed "s|$clone/.env|$home/driver|" driver/toolchain/share/vulkan/icd.d/lvp_icd.x86_64.json >driver/lavapipe.json
rm -rf "$clone"

packaged() { as_user VK_ADD_DRIVER_FILES="$home/driver/lavapipe.json" MESA_SHADER_CACHE_DIR="$home/driver/shader-cache" "$@"; }
sprawl="$home/the package/bin/sprawl"
expect "the package cooks" quietly packaged "$sprawl" cook --generate 0.25 -o again.world
expect "the same world" cmp city.world again.world
expect "it renders" quietly packaged "$sprawl" render again.world -o again.png "${small[@]}"
expect "the same picture" cmp first.png again.png
expect "it has the other style" quietly packaged "$sprawl" cook --generate 0.25 --style plain -o plain.world
expect "it writes a game" quietly packaged "$sprawl" new "my game"

exec {editor}< <(packaged bash -c 'echo $$ && exec "$@"' edit "$sprawl" edit "my game/world.toml" --size 64x36)
read -r -u "$editor" process
trap 'kill -KILL "$process"; rm -rf "$work"' EXIT
read -r -u "$editor" url
expect "it serves the editor's page" diff "$root/tools/editor/page/index.html" \
    <(curl --silent --show-error --noproxy '*' "$url" | sed -E 's|/[0-9a-f]{32}/|{{base}}|')
