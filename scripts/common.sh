# shellcheck shell=bash
# What the scripts share. Messages go to standard error, so that standard output is the program's own.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${PLATEAU_PRESET:-release}
build_dir=$root/build/$preset

say() {
    printf '%s\n' "$*" >&2
}

# Usage: packages_for PURPOSE...
packages_for() {
    local purpose package
    while read -r purpose package _; do
        if [[ -n $purpose && " $* " == *" $purpose "* ]]; then
            echo "$package"
        fi
    done <"$root/scripts/packages.txt"
}

is_debian() {
    grep -qsE '^ID="?debian"?$' /etc/os-release
}

# Usage: install_packages PURPOSE...
install_packages() {
    local package present missing=() as_root=()
    if ! is_debian || [[ -n ${PLATEAU_NO_INSTALL:-} ]]; then
        say "Installing nothing. Plateau needs these Debian packages, or your system's equivalents:"
        say "  $(packages_for "$@" | xargs)"
        return
    fi
    # A package may be only a name that another provides, as libqt6opengl6-dev is on Debian 13.
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr , ' ')
    for package in $(packages_for "$@"); do
        if [[ $present != *" $package "* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    say "Installing with apt-get: ${missing[*]}"
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    # One unreachable source fails the update, although the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || say "The package lists could not be updated."
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2; then
        say "The packages could not be installed. As root, run:"
        say "  apt-get update && apt-get install ${missing[*]}"
        say "To go on without them, set PLATEAU_NO_INSTALL=1."
        return 1
    fi
}

# Debian 12 has no Apache Arrow, so its libraries come from Apache's own wheel. All else works without them.
fetch_arrow() {
    local requirements=$root/app/arrow/requirements.txt folder=$root/build/arrow
    if [[ -n ${PLATEAU_NO_INSTALL:-} ]] || cmp -s "$requirements" "$folder/requirements.txt"; then
        return
    fi
    say "Fetching Apache Arrow from PyPI, for Parquet."
    rm -rf "$folder.new"
    # The libraries are the same for each version of Python, so one wheel's checksum serves for all.
    if python3 -m pip install --quiet --disable-pip-version-check --no-deps --no-compile --retries 1 --timeout 20 \
        --only-binary :all: --python-version 3.11 --target "$folder.new" --requirement "$requirements" >&2; then
        cp "$requirements" "$folder.new"
        rm -rf "$folder"
        mv "$folder.new" "$folder"
    else
        say "Going on without Parquet and Arrow. The next run tries again, unless PLATEAU_NO_INSTALL is set."
    fi
}

# One job a core, but no more than fit in memory: a folder compiled as one unit takes up to 1.7 GB.
job_count() {
    if [[ -n ${PLATEAU_JOBS:-} ]]; then
        echo "$PLATEAU_JOBS"
        return
    fi
    local jobs kilobytes limit
    jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    kilobytes=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null || true)
    kilobytes=${kilobytes:-6000000}
    # In a container, /proc/meminfo describes the host.
    limit=$(cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < kilobytes)); then
        kilobytes=$((limit / 1024))
    fi
    if ((kilobytes / 1700000 < jobs)); then
        jobs=$((kilobytes / 1700000))
    fi
    echo $((jobs > 0 ? jobs : 1))
}

# Usage: build_targets TARGET...
build_targets() {
    fetch_arrow
    # A build folder that was copied or moved with the source still points at the old place, and one
    # from before the tests' packages were installed lacks the Python module.
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build_dir/CMakeCache.txt" ||
        [[ ! -f $build_dir/build.ninja || $root/CMakePresets.json -nt $build_dir/CMakeCache.txt ]] ||
        { grep -qs pybind11_DIR-NOTFOUND "$build_dir/CMakeCache.txt" && [[ -d /usr/include/pybind11 ]]; }; then
        rm -f "$build_dir/CMakeCache.txt"
        (cd "$root" && cmake --preset "$preset" --log-level=WARNING) >&2
    fi
    cmake --build "$build_dir" --parallel "$(job_count)" --target "$@" >&2
}
