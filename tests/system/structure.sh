#!/bin/bash
# The code has the shape that docs/architecture.md gives it.
# shellcheck disable=SC2016

# "MODULE MODULE" for each include below these folders; a module is a .c file and its header.
includes() {
    grep -rE '^#include "' --include='*.[ch]' "$@" | sed -E '
        s|^([^:]*/)([^/:]*):#include "([^/"]*)"|\1\2:#include "\1\3"|
        s|\.[ch]:#include "| |; s|\.h".*||; s|(^\| )(src\|bench)/|\1|g'
}

test_no_includes_in_a_circle() {
    (cd "$ROOT" && includes src bench) >edges
    says '^search/tally search/doubt' edges
    exits 0 tsort edges
    echo "search/doubt search/tally" >>edges
    exits 1 tsort edges
}

test_a_folder_uses_only_those_listed_before_it() {
    sed -n 's/^| `src\/\([a-z]*\)` |.*/\1/p' "$ROOT/docs/architecture.md" >order
    same "$(sort order)" "$(find "$ROOT/src" -mindepth 1 -type d -printf '%f\n' | sort)"
    (cd "$ROOT" && includes src) >edges
    prints_nothing awk -F '[ /]' 'NR == FNR { place[$1] = NR; next } NF == 4 && place[$3] > place[$1]' order edges
}
