#!/usr/bin/env bash
# Usage: card.sh SUITE ARCH PACKAGE...
# Write a blank card, of Debian cut down to Raspberry Pi OS Lite, and print its folder. The packages
# are not installed: they are put in debs/, which stands in for the network. Needs root.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
suite=$1 arch=$2
shift 2
packages=("$@")
# shellcheck source=tests/rig/cache.sh
. "$here/../rig/cache.sh"

LITE=systemd,systemd-sysv,udev,dbus,libpam-systemd,login,sudo,kmod,procps,e2fsprogs,python3,git,kbd
OWNERS_GROUPS=adm,dialout,sudo,audio,video,plugdev,users,input,render,gpio

need_packages cpio dosfstools dpkg-dev e2fsprogs mmdebstrap mtools qemu-utils
if [[ $arch == amd64 ]]; then
    need_packages qemu-system-x86
else
    need_packages arch-test qemu-system-arm qemu-user-static
fi
kernel=$("$here/../rig/kernel.sh" "$arch")

build() {
    # Only Raspberry Pi's own archive has this. The default board does not use it.
    mkdir -p lgpio/DEBIAN "$out/debs/partial"
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0' 'Architecture: all' \
        'Maintainer: slaptable' 'Description: an empty stand-in' >lgpio/DEBIAN/control
    dpkg-deb --build lgpio "$out/debs"

    unshare --mount mmdebstrap --quiet --variant=minbase --architectures="$arch" --include="$LITE" \
        --skip=output/dev --dpkgopt=force-unsafe-io --aptopt='APT::Sandbox::User "root"' \
        --customize-hook="APT_CONFIG=\$MMDEBSTRAP_APT_CONFIG apt-get -qq install --download-only \
            -o Dir::Cache::archives=${out@Q}/debs ${packages[*]/python3-lgpio/}" \
        --customize-hook="chroot \$1 sh -ec 'groupadd --system gpio
            useradd -m -s /bin/bash -G $OWNERS_GROUPS pi; echo pi:raspberry | chpasswd'" \
        "$suite" root
    (cd "$out/debs" && dpkg-scanpackages . >Packages)

    cp -r --remove-destination "$here/overlay/." root
    chmod 440 root/etc/sudoers.d/pi
    mkdir -p root/{boot/firmware,mnt/debs,mnt/shop,var/log/journal}
    cp -r "$kernel/lib/modules" root/usr/lib
    cp "$kernel/bin/inject" root/usr/local/sbin
    systemctl --root=root --quiet enable box-{board,agent}.service
    systemctl --root=root --quiet mask serial-getty@.service apt-daily{,-upgrade}.timer \
        e2scrub_reap.service
    ln -sf /lib/systemd/system/multi-user.target root/etc/systemd/system/default.target

    cp "$kernel/vmlinuz" "$out"
    initramfs "$kernel" "$here/init.sh" virtio_pci virtio_blk ext4 >"$out/initramfs"
    /sbin/mke2fs -q -t ext4 -E lazy_itable_init=0,lazy_journal_init=0 -d root "$out/root.img" 3G
    /sbin/mkfs.vfat -C "$out/boot.img" 32768
    mcopy -i "$out/boot.img" "$here/config.txt" ::
}

mapfile -t overlay < <(find "$here/overlay" -type f | sort)
cached "card-$suite-$arch" "$here"/{card.sh,init.sh,config.txt,../rig/cache.sh} "${overlay[@]}" "$kernel/stamp" \
    <(echo "${packages[*]}")
