#!/bin/bash
# Sourced by every system test. A test is a function named test_*; it runs under `set -e` in an
# empty folder of its own, with $ROOT as the checkout and `mpilimits` as the driver under test.

mpilimits() { "$MPILIMITS" "$@"; }

die() {
    echo "$*" >&2
    exit 1
}

# For a test whose tool or MPI is not installed.
skip() {
    echo "$*"
    exit 77
}

need() {
    for program; do command -v "$program" >/dev/null || skip "needs $program"; done
}

# exits STATUS COMMAND...: runs it with all output in ./output.
exits() {
    local expected=$1 status=0
    shift
    "$@" >output 2>&1 || status=$?
    [ "$status" = "$expected" ] || die "exit $status, not $expected: $*"$'\n'"$(tail -30 output)"
}

# says REGEX [FILE] and never_says REGEX [FILE]; the file is ./output by default.
says() { grep -aqE -- "$1" "${2:-output}" || die "no '$1' in:"$'\n'"$(tail -30 "${2:-output}")"; }
never_says() { ! grep -aE -- "$1" "${2:-output}" || die "found '$1' in ${2:-output}"; }

same() { [ "$1" = "$2" ] || die "expected: $2"$'\n'"     got: $1"; }

# columns FILE NAME...: those columns of a CSV file, a row a line, separated by spaces.
columns() {
    local file=$1
    shift
    awk -v wanted="$*" '
        {
            sub(/\r$/, ""); count = 1; quoted = 0; split("", cell)
            for (i = 1; i <= length($0); i++) {
                c = substr($0, i, 1)
                if (c == "\"" && quoted && substr($0, i + 1, 1) == "\"") cell[count] = cell[count] substr($0, i++, 1)
                else if (c == "\"") quoted = !quoted
                else if (c == "," && !quoted) count++
                else cell[count] = cell[count] c
            }
        }
        NR == 1 { for (i = 1; i <= count; i++) at[cell[i]] = i; n = split(wanted, names, " "); next }
        { for (i = 1; i <= n; i++) printf "%s%s", cell[at[names[i]]], i < n ? " " : "\n" }
    ' "$file"
}
