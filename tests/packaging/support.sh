# shellcheck shell=bash
# What the tests in this folder share. Sourcing it moves the test into network, mount and process namespaces of its own.
# There it can use the real ports and paths without touching the machine's, and all that it starts ends with it.
set -euo pipefail

if [ "$$" -ne 1 ]; then
  as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo --preserve-env=WORDHALL)
  exec "${as_root[@]}" unshare --net --mount --pid --fork --mount-proc --kill-child "$0"
fi

PATH=$PATH:/usr/sbin
project=$(realpath "$(dirname "$0")/../..")
WORDHALL=${WORDHALL:-$project/target/debug/wordhall}
unset RUST_LOG "${!WORDHALL_@}"
ip link set lo up

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit

# A test puts stand-ins for the system's programs here.
mkdir bin
PATH=$folder/bin:$PATH

fail() {
  echo "FAILED: $*" >&2
  tail -n 30 ./*.log >&2
  exit 1
}

# Runs a command until it succeeds, for a minute at most.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    [ "$SECONDS" -lt "$deadline" ] || fail "this never succeeded: $*"
    sleep 0.1
  done
}

# Fails unless the text $2 has $1 in it.
expect() {
  [[ $2 == *"$1"* ]] || fail "there is no '$1' in: $2"
}
