# shellcheck shell=bash
# shellcheck disable=SC2119,SC2120  # other scripts pass the arguments that this one does not
# What the scripts share: installing packages and building. It writes only to stderr and leaves
# stdin alone, so that a script can stand in a pipe.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=${BENCHRVV_BUILD:-$root/build}

say() {
    echo "benchrvv: $*" >&2
}

fail() {
    say "$@"
    exit 2
}

# A program on the PATH, or a file.
present() {
    [[ $1 == /* && -e $1 ]] || command -v "$1" > /dev/null
}

apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "$@" < /dev/null >&2
}

can_install() {
    present apt-get && { ((EUID == 0)) || present sudo; }
}

update_package_lists() {
    [[ -z ${lists_updated-} ]] || return 0
    lists_updated=1
    say "updating the package lists"
    # One broken source of the user's need not stop us.
    apt_get update || true
}

available() {
    apt-cache show "$1" 2> /dev/null | grep '^Filename:' > /dev/null
}

# With these, apt gives up rather than remove a package of the user's.
install_options=(--no-remove --no-install-recommends)

# Each argument is PACKAGE=SIGN, where the sign is a program or a file that the package brings.
# Looking for signs takes no time, and also finds what was installed in another way.
install_missing() {
    local need missing=()
    for need; do
        present "${need#*=}" || missing+=("${need%%=*}")
    done
    ((${#missing[@]} > 0)) || return 0
    if ! present apt-get; then
        say "going on without these Debian packages, or their like: ${missing[*]}"
        return
    fi
    can_install || fail "packages are missing; as root, run: apt-get install ${install_options[*]} ${missing[*]}"
    say "installing with apt-get: ${missing[*]}"
    update_package_lists
    apt_get install --yes "${install_options[@]}" "${missing[@]}" ||
        fail "could not install them, and removed nothing; this shows what is in the way:" \
            "apt-get install --simulate --no-install-recommends ${missing[*]}"
}

# install_if_possible PACKAGE=SIGN, for a package that may conflict with one of the user's.
install_if_possible() {
    if present "${1#*=}" ||
        { can_install && apt-get install --simulate "${install_options[@]}" "${1%%=*}" &> /dev/null; }; then
        install_missing "$1"
    else
        say "going on without ${1%%=*}, which cannot be installed beside this system's packages"
    fi
}

# Sets `llvm` to the version of the clang that CMake will find, or else of the one to install.
choose_llvm() {
    for llvm in 22 21 20 19; do
        if present "clang++-$llvm"; then return; fi
    done
    if can_install; then
        say "clang 19 or newer is missing, and will be installed"
        update_package_lists
        if available clang-22; then llvm=22; fi
    fi
}

# Adds the riscv64 C++ libraries to `needs`. clang needs nothing else of GCC for riscv64, and that
# compiler cannot be installed beside gcc-multilib.
need_cross_libraries() {
    local folder=/usr/lib/gcc-cross/riscv64-linux-gnu file version=0
    # clang takes the newest version that has this file, even if that one has only the C libraries.
    for file in "$folder"/*/crtbegin.o; do
        [[ $file =~ /([0-9]+)/crtbegin ]] && ((BASH_REMATCH[1] > version)) && version=${BASH_REMATCH[1]}
    done
    if ((version == 0)); then
        # Other distributions keep the libraries elsewhere, with the compiler.
        ! present riscv64-linux-gnu-g++ || return 0
        if can_install; then update_package_lists; fi
        # The version of the distribution's own compiler.
        if [[ $(apt-cache depends g++-riscv64-linux-gnu 2> /dev/null) =~ g\+\+-([0-9]+)-riscv64 ]]; then
            version=${BASH_REMATCH[1]}
        else
            needs+=("libstdc++-dev-riscv64-cross=$folder/*/libstdc++.a")
            return
        fi
    fi
    needs+=("libstdc++-$version-dev-riscv64-cross=$folder/$version/libstdc++.a")
}

# What building and running needs, and any further arguments for install_missing.
install_tools() {
    choose_llvm
    local needs=(
        cmake=cmake ninja-build=ninja binutils=addr2line "clang-$llvm=clang++-$llvm"
        libcli11-dev=/usr/include/CLI/CLI.hpp libfmt-dev=/usr/include/fmt/format.h
        nlohmann-json3-dev=/usr/include/nlohmann/json.hpp
        libtomlplusplus-dev=/usr/include/toml++/toml.h
    )
    if [[ $HOSTTYPE != riscv64 ]]; then
        needs+=("lld-$llvm=ld.lld-$llvm")
        need_cross_libraries
        [[ -n ${BENCHRVV_QEMU-} ]] || needs+=(qemu-user=qemu-riscv64)
        # Only mode M wants it and not every distribution has it, so ask only the first time.
        if [[ ! -e $build/build.ninja ]] && ! present llvm-mca-22 && can_install; then
            update_package_lists
            if available llvm-22; then needs+=(llvm-22=llvm-mca-22); fi
        fi
    fi
    install_missing "${needs[@]}" "$@"
}

# Empty unless this is Debian.
debian_release() {
    grep -qsx ID=debian /etc/os-release || return 0
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# The address of Debian's archive, as the system's own sources have it.
debian_mirror() {
    # shellcheck disable=SC2016  # apt's own syntax
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' "Codename: $(debian_release)" | sed -n 1p
}

# apt-get with its sources, lists and downloads in the current folder, so that the system keeps its
# own sources and packages.
private_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o "Dir::Cache::Archives=$PWD" \
        -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true -o Acquire::Languages=none \
        -o APT::Architectures::=riscv64 "$@"
}

# use_suites ARCHITECTURE SUITES... points private_apt at these parts of Debian's archive.
use_suites() {
    if [[ -z $(debian_mirror) ]] && can_install; then update_package_lists; fi
    local suite keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    for suite in "${@:2}"; do
        echo "deb [arch=$1 signed-by=$keyring] $(debian_mirror) $suite main"
    done > sources.list
    mkdir -p lists/partial cache partial
    private_apt update
}

# Debian 12's backports have QEMU 10 as one static program. It is unpacked in the current folder.
unpack_qemu_10() {
    use_suites "$(dpkg --print-architecture)" bookworm-backports &&
        private_apt download qemu-user/bookworm-backports &&
        dpkg-deb --fsys-tarfile qemu-user_*.deb | tar -x ./usr/bin/qemu-riscv64
}

# Debian 12's QEMU 7.2 hides some faults and aborts on some right kernels. This puts QEMU 10 where
# the tool looks first. It tries once for each build folder, so that no later run waits for it.
bring_qemu_10() (
    local folder=$build/libexec/benchrvv/emulator
    [[ ! -d $folder && -z ${BENCHRVV_QEMU-} && $HOSTTYPE != riscv64 ]] || return 0
    [[ $(debian_release) == bookworm ]] || return 0
    [[ $(qemu-riscv64 --version) != *'version '[1-9][0-9].* ]] || return 0

    say "fetching QEMU 10 from Debian's backports into $folder, once"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    if (cd "$scratch" && unpack_qemu_10) < /dev/null >&2; then
        # Under its own name only when whole, as another run may be starting.
        install -D "$scratch/usr/bin/qemu-riscv64" "$folder/$$"
        mv "$folder/$$" "$folder/qemu-riscv64"
    else
        mkdir -p "$folder"
        say "going on with the system's QEMU, which checks less; to try again, remove $folder"
    fi
)

# Unpacks into ./host QEMU 10's system emulator, cpio, and the libraries for them that the system
# lacks.
unpack_system_emulator() {
    local package suites=("$(debian_release)") qemu=(qemu-system-riscv)
    if [[ ${suites[0]} == bookworm ]]; then
        suites+=(bookworm-backports)
        qemu=({qemu-system-{riscv,common,data},opensbi}/bookworm-backports)
    fi
    use_suites "$(dpkg --print-architecture)" "${suites[@]}" &&
        private_apt install --yes --download-only --no-install-recommends "${qemu[@]}" cpio &&
        mkdir host || return
    for package in *.deb; do
        [[ ! -e $package ]] || dpkg-deb --extract "$package" host || return
    done
}

# Unpacks Debian 13's riscv64 kernel, OpenSBI and busybox into the current folder.
unpack_guest() {
    use_suites riscv64 trixie || return
    local kernel
    private_apt download linux-image-riscv64:riscv64 &&
        kernel=$(dpkg-deb --field linux-image-riscv64_*.deb Depends) &&
        private_apt download "${kernel%% *}:riscv64" busybox-static:riscv64 opensbi/trixie &&
        dpkg-deb --fsys-tarfile "${kernel%% *}"_*.deb | tar -xO --wildcards './boot/vmlinu*' > kernel &&
        dpkg-deb --fsys-tarfile busybox-static_*.deb | tar -xO ./usr/bin/busybox > busybox &&
        dpkg-deb --fsys-tarfile opensbi_*.deb |
        tar -xO ./usr/lib/riscv64-linux-gnu/opensbi/generic/fw_dynamic.bin > firmware
}

# Puts what scripts/boot needs into $build/guest, unless it is there.
bring_guest() (
    [[ ! -d $build/guest ]] || return 0
    [[ -n $(debian_release) ]] || fail "the emulated board is made of Debian's packages, and this is not Debian"
    say "fetching qemu-system-riscv64 and Debian 13's riscv64 kernel into $build/guest, once"
    mkdir -p "$build"
    scratch=$(mktemp -d -p "$build")
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch"/{emulator,linux,guest}
    (cd "$scratch/emulator" && unpack_system_emulator && cd ../linux && unpack_guest) < /dev/null >&2 ||
        fail "could not fetch the parts of the emulated board"
    mv "$scratch"/{emulator/host,linux/{kernel,busybox,firmware}} "$scratch/guest"
    mv -T "$scratch/guest" "$build/guest"
)

# The extensions that riscv64 programs declare, and that a SpacemiT K1 or a Kendryte K230 lacks.
extensions_beyond_boards() {
    # RVA22 with V and f16, and names that add no instruction.
    local known='rv64i|[mafdcbv]|zicsr|zifencei|zicntr|zihpm|zmmul|zaamo|zalrsc|zc[ad]|zb[abcs]|zv?fh(min)?'
    known+='|zve.*|zvl(32|64|128)b|zihint.*|zicbo[mpz]|zic64b|zicc.*|za(64|128)rs|zv?kt|s.*'
    readelf --arch-specific "$@" | sed -n 's/.*Tag_RISCV_arch: "\(.*\)"/\1/p' | tr _ '\n' |
        sed -E "s/[0-9]+p[0-9]+\$//; /^($known)\$/d" | sort -u | paste -sd ' '
}

# shellcheck disable=SC2034  # for the scripts that source this one
test_needs=(
    libgtest-dev=/usr/include/gtest/gtest.h libmpfr-dev=/usr/include/mpfr.h
    python3-pytest=/usr/lib/python3/dist-packages/pytest
    python3-numpy=/usr/lib/python3/dist-packages/numpy
    python3-jsonschema=/usr/lib/python3/dist-packages/jsonschema
    dpkg-dev=dpkg-shlibdeps file=file git=git gdb-multiarch=gdb-multiarch procps=pgrep
    binutils-riscv64-linux-gnu=riscv64-linux-gnu-objdump
)

# configure PRESET [OPTIONS...]
configure() {
    # Without a build file, the cache is that of a failed attempt.
    [[ -e $build/build.ninja ]] || set -- "$@" --fresh
    cmake -S "$root" -B "$build" --log-level=NOTICE --preset "$@" < /dev/null >&2 ||
        fail "CMake could not configure the build"
}

# Nothing when there is no work, and one changing line on a terminal.
show_progress() {
    local line clear=
    while IFS= read -r line; do
        case $line in
            'ninja: Entering'* | 'ninja: no work'* | *'Re-checking globbed'*) ;;
            \[[0-9]*)
                if [[ -t 2 ]]; then
                    clear=$'\r\e[K'
                    printf '%sbuilding %s]' "$clear" "${line%%]*}"
                else
                    printf '%s\n' "$line"
                fi
                ;;
            *) printf '%s%s\n' "$clear" "$line" ;;
        esac
    done >&2
    printf '%s' "$clear" >&2
}

# build_targets FOLDER [TARGETS...]. Runs that start together take turns.
build_targets() {
    flock "$1" ninja -C "$@" < /dev/null | show_progress || fail "the build failed"
}

build_tool() {
    install_tools
    if [[ ! -e $build/build.ninja ]]; then
        say "building in $build; this takes a few minutes, once"
        configure default
    fi
    build_targets "$build" tool
    bring_qemu_10
}
