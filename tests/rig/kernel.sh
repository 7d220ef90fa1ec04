#!/usr/bin/env bash
# Usage: kernel.sh [amd64|arm64]
# Unpack Debian's Linux 6.12 into the cache, add gpio-sim and the guest's tools, and print the path.
# Needs Debian 12 on x86-64. Nothing is installed.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
arch=${1:-amd64}
# shellcheck source=tests/rig/cache.sh
. "$here/cache.sh"

cross=
[[ $arch == amd64 ]] || cross=aarch64-linux-gnu-
need_packages gcc kmod libc6-dev libelf1 make xz-utils \
    ${cross:+gcc-aarch64-linux-gnu libc6-dev-arm64-cross}

build() {
    # Package lists of our own, so that the host need not know the other architecture.
    mkdir -p lists/partial
    local apt=(-qq -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD"
        -o "APT::Architectures=amd64,$arch" -o APT::Sandbox::User="$(id -un)")
    apt-get "${apt[@]}" update
    local image abi version
    image=$(apt-cache "${apt[@]}" pkgnames linux-image-6.12. |
        grep -E "^linux-image-6\.12\.[^-]+-$arch-unsigned$" | sort -V | tail -n 1) ||
        die "apt knows no Debian 6.12 kernel for $arch"
    abi=${image#linux-image-}
    abi=${abi%-"$arch"-unsigned}
    version=$(apt-cache "${apt[@]}" show --no-all-versions "$image:$arch" | sed -n 's/^Version: //p')
    echo "rig: building Linux $abi for $arch, with gpio-sim"
    apt-get "${apt[@]}" download "$image:$arch" "linux-headers-$abi-"{"$arch:$arch",common} \
        "linux-kbuild-$abi" "linux-source-6.12=$version" "busybox-static:$arch"
    for deb in ./*.deb; do dpkg-deb -x "$deb" debs; done

    # Debian leaves gpio-sim out. Build it, and the irq_sim it needs, as modules.
    mkdir sim
    tar -xf debs/usr/src/linux-source-6.12.tar.xz -C sim --occurrence --strip-components=3 \
        linux-source-6.12/{drivers/gpio/gpio-sim.c,kernel/irq/irq_sim.c}
    # irq_to_desc is not exported to modules.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' sim/irq_sim.c
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>sim/irq_sim.c
    echo 'obj-m := irq_sim.o gpio-sim.o' >sim/Kbuild
    local headers=$PWD/debs/usr/src/linux-headers-$abi
    echo "include $headers-common/Makefile" >"$headers-$arch/Makefile"
    make -s -C "$headers-$arch" M="$PWD/sim" CONFIG_DEBUG_INFO_BTF_MODULES= modules

    mkdir -p "$out"/{bin,lib}
    mv debs/lib/modules "$out/lib"
    install -D -m 644 -t "$out/lib/modules/$abi-$arch/extra" sim/*.ko
    "${cross}strip" --strip-debug "$out/lib/modules/$abi-$arch"/extra/*
    /sbin/depmod -b "$out" "$abi-$arch"
    mv debs/boot/vmlinuz-* "$out/vmlinuz"
    mv debs/bin/busybox "$out/bin"
    for tool in inject spin; do
        "${cross}gcc" -O2 -Wall -Wextra -static -o "$out/bin/$tool" "$here/$tool.c"
    done
}

cached "kernel-$arch" "$here"/{kernel.sh,inject.c,spin.c}
