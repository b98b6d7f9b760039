#!/bin/bash
# Installed from its tarballs, with the source gone.

# works PREFIX: finds a limit with a fresh probe build, from another folder.
works() {
    mkdir -p elsewhere
    (cd elsewhere && XDG_CACHE_HOME=$PWD/cache exits 0 "$1/bin/mpilimits" run tags --mpi "new=$(mpich_cc)")
    same "$(columns elsewhere/results/latest/thresholds.csv status cause)" "limit tag-too-large"
}

test_dist_install_bundle_uninstall() {
    exits 0 make -C "$ROOT" dist "BUILD=$PWD/dist"
    tar -xf dist/mpilimits-*.tar.gz
    [ ! -d "$ROOT/.deps" ] || ln -s "$ROOT/.deps" mpilimits-*/
    exits 0 make -C mpilimits-*/ -j2 install "DESTDIR=$PWD/stage" "PREFIX=/my apps" CFLAGS=-O0
    # conda-forge has no static GLib.
    if [ -e "$(pkg-config --variable=libdir glib-2.0)/libglib-2.0.a" ]; then
        exits 0 make -C mpilimits-*/ bundle CFLAGS=-O0
        mkdir bundle
        tar -xf mpilimits-*/build/mpilimits-*-"$(uname -m)".tar.gz -C bundle --strip-components=1
    fi
    rm -r mpilimits-*/

    prefix="$PWD/stage/my apps"
    works "$prefix"
    XDG_CACHE_HOME=$PWD/cache exits 0 "$prefix/bin/mpilimits" watch --out job -- true
    says 'no rank was seen'
    [[ $("$prefix/bin/mpilimits" --version) =~ ^mpilimits\ [0-9.]+$ ]]
    if [ -d bundle ]; then
        ! ldd bundle/bin/mpilimits 2>/dev/null || die "the bundle's driver is not static"
        works "$PWD/bundle"
    fi
    exits 0 make -C "$ROOT" uninstall "DESTDIR=$PWD/stage" "PREFIX=/my apps"
    prints_nothing find stage -type f
}

test_completion() {
    # shellcheck source=packaging/completion.bash
    . "$ROOT/packaging/completion.bash"
    completes() {
        COMP_WORDS=("$MPILIMITS" "$@") COMP_CWORD=$#
        _mpilimits
        echo "${COMPREPLY[*]}"
    }
    same "$(completes pre)" predict
    same "$(completes run io)" "io-read io-write"
    same "$(completes run --max)" "--max-memory --max-disk"
    same "$(completes run --plan qu)" quick
}

test_man_page_has_every_option() {
    for command in run report compare watch predict explain repro; do
        for option in $(mpilimits "$command" --help | grep -oE '^ +--[a-z-]+'); do
            says "Fl ${option#-}( |$)" "$ROOT/packaging/mpilimits.1"
        done
    done
}
