#!/usr/bin/env bash
# ./run on a machine with no micromamba, mamba or conda, against a local stand-in for the download.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

mkdir "$work/bin" "$work/headers"
for tool in bash chmod cmp cp curl dirname env flock mkdir mv readlink rm sha256sum sleep; do
    ln -s "$(type -P "$tool")" "$work/bin"
done

cat >"$work/stand-in" <<'SCRIPT'
#!/usr/bin/env bash
echo "$*" >>"$CALLS"
while [[ "$1" != --prefix ]]; do shift; done
sleep 0.2
mkdir -p "$2/bin"
SCRIPT
checksum="$(sha256sum <"$work/stand-in" | cut -d ' ' -f 1)"

# bootstrap FILE CHECKSUM
bootstrap() {
    env -i PATH="$work/bin" CALLS="$work/calls" SPRAWL_ENV="$work/env" SPRAWL_HEADER_LIBRARIES="$work/headers" \
        SPRAWL_MICROMAMBA_URL="file://$work/$1" SPRAWL_MICROMAMBA_SHA256="$2" \
        "$root/run" exec bash -c 'echo ready' >"$work/out" 2>"$work/errors"
}

expect "a failed download stops it" fails bootstrap missing "$checksum"
expect "it names the download" grep -q "cannot download file://$work/missing" "$work/errors"

expect "a wrong checksum stops it" fails bootstrap stand-in "${checksum//?/0}"
expect "it names the checksum" grep -q "does not have the checksum" "$work/errors"
expect "the download is not run" test ! -e "$work/calls"
expect "the download is not kept" fails compgen -G "$work/env/micromamba*"

bootstrap stand-in "$checksum" &
expect "the right checksum passes" bootstrap stand-in "$checksum"
expect "so does a second run at the same time" wait $!
expect "environment.yml is installed" grep -q -- "--prefix $work/env/toolchain --file .*/environment.yml" "$work/calls"

expect "a later run needs no download" bootstrap missing "$checksum"
expect "it was installed only once" test "$(wc -l <"$work/calls")" = 1
expect "the output is the command's alone" test "$(cat "$work/out" "$work/errors")" = ready
