# shellcheck shell=bash
# What the scripts that build guests share. Each defines `build`, and ends by calling `cached`.

die() { echo "rig: $*" >&2; exit 1; }

need_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} == 0)) || die "run: sudo apt-get update && sudo apt-get install ${missing[*]}"
}

# cached NAME FILE...: unless the files are as they were, run `build` in a scratch folder, to fill
# $out. Print that folder's path, and nothing else.
cached() {
    out=$(readlink -m "${RIG_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/slaptable-rig}/$1")
    shift
    mkdir -p "$(dirname "$out")"
    exec 9>"$out.lock"
    flock 9
    local stamp
    stamp=$(cat "$@" | sha256sum)
    if [[ $(cat "$out/stamp" 2>/dev/null) != "$stamp" ]]; then
        rm -rf "$out"
        mkdir "$out"
        work=$(mktemp -d)
        trap 'rm -rf --one-file-system "$work"' EXIT
        cd "$work" || exit
        build >&2
        echo "$stamp" >"$out/stamp"
    fi
    echo "$out"
}

# initramfs KERNEL INIT MODULE...: print an archive of the guest's tools and this first process. It
# has the modules and all that they need, numbered in the order of loading.
initramfs() {
    local kernel=$1 init=$2 count=10 module
    shift 2
    mkdir -p initramfs/modules
    cp -r "$kernel/bin" initramfs
    install -m 755 "$init" initramfs/init
    for module in $(/sbin/modprobe -d "$kernel" -S "$(ls "$kernel/lib/modules")" -aD "$@" |
        awk '$1 == "insmod" && !seen[$2]++ {print $2}'); do
        xz -dcf "$module" >"initramfs/modules/$count.ko"
        ((count++))
    done
    (cd initramfs && find . | cpio --quiet -o -H newc -R 0:0)
}
