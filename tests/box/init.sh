#!/bin/busybox sh
# shellcheck shell=dash
# Debian's kernel has its disk driver and ext4 as modules, where a Pi's has them built in.
set -e
/bin/busybox --install -s /bin
mkdir -p /dev /card
mount -t devtmpfs devtmpfs /dev
for module in /modules/*; do insmod "$module" || :; done # some are for processors that this is not
mount -t ext4 -o ro /dev/vda /card
umount /dev
exec switch_root /card /sbin/init
