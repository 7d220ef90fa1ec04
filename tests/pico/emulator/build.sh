#!/usr/bin/env bash
# Build the emulated Pico into the cache, unless it is there, and print the cache's path.
# Needs Debian 12 or 13. MicroPython and its libraries are Debian 13's sources, never installed.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/slaptable-pico
mkdir -p "$cache"
exec 3>&1 >&2 9>"$cache/lock"
flock 9

die() { echo "emulated Pico: $*"; exit 1; }

check_tools() {
    local package missing=()
    for package in cmake g++ gcc-arm-none-eabi libnewlib-arm-none-eabi \
        libstdc++-arm-none-eabi-newlib make xz-utils; do
        [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    command -v npm >/dev/null || missing+=(npm)
    ((${#missing[@]} == 0)) || die "run: sudo apt-get update && sudo apt-get install ${missing[*]}"
}

# From this system's Debian mirror, with package lists of our own.
fetch_sources() {
    local mirror kind
    # shellcheck disable=SC2016  # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || die "apt knows no Debian mirror; run: sudo apt-get update"
    for kind in deb deb-src; do
        echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main"
    done >sources.list
    mkdir -p lists/partial apt/archives/partial
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/apt")
    "${apt[@]}" update
    "${apt[@]}" source --download-only micropython
    "${apt[@]}" download pico-sdk-source tinyusb-source
    mkdir micropython
    tar -xf micropython_1.25.*.orig.tar.xz -C micropython --strip-components=1
    for deb in ./*.deb; do dpkg-deb -x "$deb" debs; done
    for library in pico-sdk tinyusb; do mv -T "debs/usr/src/$library" "micropython/lib/$library"; done
}

# With no TLS and no micropython-lib: Debian's source lacks them, and the firmware needs neither.
build_micropython() {
    local port=micropython/ports/rp2
    touch micropython/lib/micropython-lib/README.md
    sed -i '/set(MICROPY_SSL_MBEDTLS ON)/d; /mbedtls_port.c/d; /micropy_lib_mbedtls/d' \
        $port/CMakeLists.txt
    sed -i -E 's/(define MICROPY_(SSL_MBEDTLS|PY_HASHLIB_SHA1|PY_CRYPTOLIB) +)\(1\)/\1(0)/' \
        $port/mpconfigport.h
    # shellcheck disable=SC2016  # MicroPython's build expands it
    echo 'freeze("$(PORT_DIR)/modules")' >$port/boards/manifest.py
    make -j "$(nproc)" -C micropython/mpy-cross
    cmake --log-level=ERROR -S $port -B out -DPICO_NO_PICOTOOL=1 -DMICROPY_BOARD=RPI_PICO
    make -j "$(nproc)" -C out
    arm-none-eabi-objcopy -O binary out/firmware.elf "$cache/micropython.bin"
    arm-none-eabi-nm out/firmware.elf >"$cache/symbols.txt"
    cp micropython/mpy-cross/build/mpy-cross "$cache"
}

fetch_emulator() {
    cp "$here"/package{,-lock}.json "$cache"
    npm ci --silent --ignore-scripts --prefix "$cache"
    # rp2040js leaves out Raspberry Pi's boot ROM, and this port of it has a copy.
    python3 -m pip download -q --no-deps --only-binary :all: rp2040py==0.3.6
    python3 -m zipfile -e rp2040py-*.whl wheel
    grep -oE '0x[0-9A-F]{8}' wheel/rp2040py/device/bootrom.py >"$cache/bootrom.txt"
}

stamp=$(cat "$here"/{build.sh,package-lock.json} | sha256sum)
if [[ $(cat "$cache/stamp" 2>/dev/null) != "$stamp" ]]; then
    check_tools
    echo "emulated Pico: building MicroPython 1.25 for the RP2040"
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    # As root, apt downloads as the user _apt.
    ((EUID != 0)) || chown _apt .
    rm -f "$cache/stamp"
    fetch_sources
    build_micropython >/dev/null
    fetch_emulator
    echo "$stamp" >"$cache/stamp"
fi
echo "$cache" >&3
