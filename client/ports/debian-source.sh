#!/usr/bin/env bash
# Usage: debian-source.sh SUITE PACKAGE [--upstream]
# Prints the folder of a Debian source package, unpacked with Debian's patches applied. It comes,
# once, from the mirror that apt already uses, checked against the archive's signature, and stays
# in build/sources. --upstream takes the authors' tarball alone.
set -euo pipefail

suite=$1 package=$2 upstream=${3:-}
cache=$(cd "$(dirname "$0")/../.." && pwd)/build/sources/$suite
apt=(apt-get -qq -o Dir::Etc::SourceList="$cache/.apt/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$cache/.apt/lists" -o Dir::Cache="$cache/.apt/cache"
    -o APT::Sandbox::User="$(id -un)")

update_index() {
    local mirror
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || { echo "apt knows no Debian mirror: run apt-get update" && exit 1; }
    mkdir -p "$cache/.apt/lists/partial"
    echo "deb-src $mirror $suite main" >"$cache/.apt/sources.list"
    "${apt[@]}" update
}

# The folder gets its name last, so that an interrupted run leaves nothing that looks whole.
fetch() {
    local download=$cache/.apt/$package
    rm -rf "$download"
    mkdir "$download"
    cd "$download"
    "${apt[@]}" source --only-source --download-only ${upstream:+--tar-only} "$package"
    if [[ $upstream ]]; then
        tar -xf ./*.orig.tar.?z --strip-components 1 --one-top-level=unpacked
    else
        dpkg-source -q --no-check --no-copy --extract ./*.dsc unpacked
    fi
    mv unpacked "$cache/$package"
    rm -r "$download"
}

# The web and Windows builds share the folder, and may run at once.
mkdir -p "$cache"
exec {lock}>"$cache/.lock"
flock "$lock"

if [[ ! -d $cache/$package ]]; then
    echo "Fetching the source of $package from Debian $suite"
    update_index
    fetch
fi >&2
echo "$cache/$package"
