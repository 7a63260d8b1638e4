#!/usr/bin/env bash
# What ./run does around the programs that it builds, in a checkout whose toolchain and programs are stand-ins.
# shellcheck source=tests/scripts/common.sh disable=SC2016 # The stand-ins expand their own arguments.
source "$(dirname "$0")/common.sh"

cd "$work" || exit
cp -r "$root"/{run,scripts,environment.yml} .
mkdir -p .env/{headers,toolchain/bin} build/release/bin bench/{one,two}
cp environment.yml .env/toolchain
touch build/release/build.ninja bench/{one,two}/CMakeLists.txt calls
echo "SPRAWL_ENV:PATH=$(readlink -f .env)" >build/release/CMakeCache.txt
unset SPRAWL_ENV SPRAWL_PRESET DISPLAY WAYLAND_DISPLAY

stand_in() {
    printf '#!/usr/bin/env bash\n%s\n' "$2" >"$1"
    chmod +x "$1"
}
stand_in .env/toolchain/bin/ninja 'mkdir "$2/busy" && sleep 0.1 && rmdir "$2/busy" && echo "ninja: no work to do."'
stand_in build/release/bin/sprawl 'echo "$*" | tee -a calls; [[ $1 != cook ]] || touch "$5"'
stand_in build/release/bin/bench_one 'echo first table; echo "{\"a\": 1, \"b\": 2}"'
stand_in build/release/bin/bench_two 'echo second table; echo "{\"c\": 3}"'

./run sprawl info a &>other &
expect "sprawl's output is all there is" test "$(./run sprawl info b 2>&1)" = "info b"
expect "two builds take turns" wait $!

expect "the demo says where its pictures are" grep -q "build/release/pictures$" <(./run 2>&1 | tail -1)
expect "with a display it plays" grep -q "^play .*/demo.world$" <(DISPLAY=unused ./run | tail -1)
expect "the city is cooked once" test "$(grep -c ^cook calls)" = 1
touch -d '1 hour ago' build/release/demo.world
./run &>/dev/null
expect "and again for a newer program" test "$(grep -c ^cook calls)" = 2

expect "figures are merged" test "$(./run bench)" = $'first table\nsecond table\n{"a": 1, "b": 2, "c": 3}'
expect "a name chooses one" test "$(./run bench two)" = $'second table\n{"c": 3}'
expect "a wrong name lists the right ones" grep -q "one two" <(./run bench three 2>&1)

stand_in .env/toolchain/bin/cmake 'echo "cmake $*" >>calls'
cp -r .env "other env"
SPRAWL_ENV="other env" ./run build sprawl
expect "another toolchain sets the build up afresh" grep -q "^cmake .*--fresh" calls

expect "install wants a folder" grep -q "takes one folder" <(./run install 2>&1)

stand_in .env/toolchain/bin/ninja 'echo "error: broken"; exit 1'
expect "a failed build runs nothing" test "$(./run sprawl info c 2>&1)" = "error: broken"
expect "and fails" fails ./run sprawl info c 2>/dev/null
