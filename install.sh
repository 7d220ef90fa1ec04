#!/bin/sh
# Makes a Raspberry Pi boot into slaptable. Run it again to update: the records are kept.
set -eu
umask 022

# SDL loads the graphics, sound and hot-plug libraries as it runs, and the Lite image lacks some.
# polkitd lets the service menu shut down. lgpio has no wheel for every Python.
PACKAGES="python3-venv python3-lgpio polkitd libdrm2 libgbm1 libegl1 libgles2 libgl1-mesa-dri
libudev1 alsa-utils"

usage() {
    cat <<END
Usage: ./install.sh [--dry-run] [--root DIR] [--uninstall]
  --dry-run    list the steps, and change nothing
  --root DIR   install under DIR, with no apt packages, and leave this system alone
  --uninstall  remove the service and /opt/slaptable, and keep the records
END
}

stop() {
    printf 'install.sh: %s\n%s\n' "$1" "$2" >&2
    exit 1
}

step() {
    if [ "$dry_run" ]; then
        echo "would run $*"
    else
        "$@" || stop "This failed: $*" "Fix what it says above, and run ./install.sh again."
    fi
}

check_system() {
    # The kernel of a 32-bit Raspberry Pi OS may be 64-bit, so uname would not tell.
    [ "$(getconf LONG_BIT)" = 64 ] ||
        stop "This system is 32-bit, and the GPIO library has no build for it." \
            "Write Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager."
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        stop "slaptable needs Python 3.11 or later." \
            "Write the current Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager."
    [ "$root$dry_run" ] || grep -qs "Raspberry Pi" /sys/firmware/devicetree/base/model ||
        stop "This is not a Raspberry Pi, and installing would take over its screen at boot." \
            "To play on this computer, follow the README."
}

dry_run='' root='' uninstall=''
while [ $# -gt 0 ]; do
    case $1 in
    --dry-run) dry_run=1 ;;
    --uninstall) uninstall=1 ;;
    --root)
        [ -d "${2-}" ] || stop "--root needs a folder that exists." "See ./install.sh --help."
        root=$(cd -- "$2" && pwd -P)
        root=${root%/}
        shift
        ;;
    -h | --help) usage && exit ;;
    *) stop "There is no option $1." "See ./install.sh --help." ;;
    esac
    shift
done
clone=$(cd -- "$(dirname -- "$0")" && pwd)
venv=$root/opt/slaptable

[ "$uninstall" ] || check_system
if [ -z "$root$dry_run" ] && [ "$(id -u)" != 0 ]; then
    exec sudo sh "$clone/install.sh" ${uninstall:+--uninstall}
fi

if [ "$uninstall" ]; then
    [ -x "$venv/bin/slaptable" ] || stop "slaptable is not in $venv." "There is nothing to remove."
    step "$venv/bin/slaptable" install --uninstall --root "${root:-/}"
    step rm -r "$venv"
    exit
fi

if [ -z "$root" ]; then
    step apt-get update
    # A new card may be updating itself, so wait for apt's lock.
    # shellcheck disable=SC2086 # a word for each package
    step apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends $PACKAGES
fi
step python3 -m venv --system-site-packages "$venv"
step "$venv/bin/python" -m pip install --only-binary :all: --upgrade "$clone"
step "$venv/bin/slaptable" install --root "${root:-/}"
