#!/bin/bash
# Sourced by the tests that put other programs in a site's place.

# stand_in NAME SCRIPT: a program on PATH.
stand_in() {
    mkdir -p bin
    printf '#!/bin/bash\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
    [[ $PATH == "$PWD/bin:"* ]] || PATH=$PWD/bin:$PATH
}
