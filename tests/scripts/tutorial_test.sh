#!/usr/bin/env bash
# Follows docs/tutorial.md, in a home folder of its own.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "$0")/common.sh"

type -P xvfb-run python3 >/dev/null || { echo "needs xvfb-run and python3"; exit 77; }
leave_toolchain
unset WAYLAND_DISPLAY
export HOME="$work/Zoë's home"
mkdir -p "$HOME/Downloads"
cat >"$HOME/Downloads/map.osm" <<'TEXT'
<osm version="0.6">
  <node id="1" lat="10" lon="19.999"/><node id="2" lat="10" lon="20.001"/>
  <way id="3"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way>
</osm>
TEXT

cd "$root" || exit
xvfb-run --auto-servernum python3 tests/scripts/follow_page.py docs/tutorial.md

cd "$HOME/my-game" || exit
expect "the building, the car and the effect each change the picture" \
    test "$(sha256sum {start,tower,van,print}.png | cut -d ' ' -f 1 | sort -u | wc -l)" = 4
expect "the data set is whole" test -s set/street.depth.npy -a -s set/tower.kind.npy -a -s set/tower.camera.json
