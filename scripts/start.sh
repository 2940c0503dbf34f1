# shellcheck shell=sh
# Every shell script sets `script` to its own path and then reads this. It is plain sh, because a
# system that is not Linux may have an old bash or none, and must still be told what to do. On
# Linux, the script goes on in bash.

# shellcheck disable=SC2154  # the script sets it
script_folder=$(CDPATH='' cd -- "$(dirname "$script")" && pwd)

# Prints each argument after a space, quoted for a shell where it must be.
shell_words() {
    for word; do
        case $word in
            '' | *[!A-Za-z0-9_./:=,+@-]*) word=\'$(printf '%s\n' "$word" | sed "s/'/'\\\\''/g")\' ;;
        esac
        printf ' %s' "$word"
    done
}

if system=$(uname -s) && [ "$system" != Linux ]; then
    case $system in
        # Otherwise these rewrite the container's paths as those of Windows.
        MINGW* | MSYS*) docker="MSYS2_ARG_CONV_EXCL='*' docker" ;;
        *) docker=docker ;;
    esac
    printf 'benchrvv: this needs Linux, not %s; run it in a container: %s%s\n' "$system" "$docker" \
        "$(shell_words run --rm -v "${script_folder%/*}:/benchrvv" -v "$PWD:/work" -w /work debian:13 \
            "/benchrvv/${script_folder##*/}/${script##*/}" "$@")" >&2
    exit 2
fi

[ -n "${BASH_VERSION-}" ] || exec bash "$0" "$@"
# Where sh is bash, it starts in its POSIX mode, which lacks some of what the scripts use.
# shellcheck disable=SC3040  # this is bash by now
set -euo pipefail +o posix
# shellcheck source=scripts/common.sh
. "$script_folder/../scripts/common.sh"
