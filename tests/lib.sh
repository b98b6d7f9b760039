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
never_says() {
    local status=0
    grep -aE -- "$1" "${2:-output}" || status=$?
    [ "$status" = 1 ] || die "found '$1' in ${2:-output}, or could not look"
}

# A command that fails prints nothing too, so nothing is never the same.
same() {
    [ -n "$2" ] || die "nothing is expected: use prints_nothing"
    [ "$1" = "$2" ] || die "expected: $2"$'\n'"     got: $1"
}

# prints_nothing COMMAND...: and succeeds.
prints_nothing() {
    local text
    text=$("$@") || die "failed: $*"
    [ -z "$text" ] || die "$* prints: $text"
}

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
        NR == 1 {
            for (i = 1; i <= count; i++) at[cell[i]] = i
            for (i = n = split(wanted, names, " "); i > 0; i--)
                if (!(names[i] in at)) { print "no column " names[i] >"/dev/stderr"; exit 2 }
            next
        }
        { for (i = 1; i <= n; i++) printf "%s%s", cell[at[names[i]]], i < n ? " " : "\n" }
    ' "$file"
}

# run ARGUMENT...: a run into ./out that must end with status 0.
run() { exits 0 mpilimits run --out out --no-plots "$@"; }

# limits [NAME...]: those columns of out/thresholds.csv.
limits() {
    [ $# -gt 0 ] || set -- status last_ok first_fail outcome
    columns out/thresholds.csv "$@"
}

# The wrapper of the MPICH that the driver picks by default.
mpich_cc() { command -v mpicc.mpich || command -v mpicc; }

# For thresholds that belong to one release.
need_mpich_4_0() {
    mpichversion 2>/dev/null | grep -q 'Version:.*4\.0\.2' || skip "needs MPICH 4.0.2"
}

need_emulation() {
    "$ROOT/scripts/emulate/hub" 1 true 2>/dev/null || skip "needs user namespaces"
}

# shim NAME: builds tests/shims/NAME.c, and sets $shim to the option that loads it into the ranks.
shim() {
    MPICH_CC=cc "$(mpich_cc)" -shared -fPIC -D_GNU_SOURCE -o "$1.so" "$ROOT/tests/shims/$1.c"
    # shellcheck disable=SC2034
    shim=--env=LD_PRELOAD=$PWD/$1.so
}

# conda_mpi NAME: sets $mpi to the option for one of the MPIs that scripts/conda-mpis installs.
conda_mpi() {
    local prefix=${MPIS:-$ROOT/.deps/mpis}/$1
    [ -x "$prefix/bin/mpicc" ] || skip "needs 'scripts/conda-mpis $1'"
    # shellcheck disable=SC2034
    mpi=--mpi=$1=$prefix
}

# eventually COMMAND...: waits up to 30 s for it to succeed.
eventually() {
    for _ in $(seq 600); do
        "$@" && return 0
        sleep 0.05
    done
    die "never happened: $*"
}

# No process was started from this test's folder and is still alive.
no_ranks() { ! pgrep -f -- "$PWD/.*\.work/probe" >/dev/null; }

# held_run OPTION...: sets $held to a run that stays in its point 16 for as long as ./hold exists.
held_run() {
    shim faults
    touch hold
    held=("$MPILIMITS" run gatherv --from 4 --to 64 "$shim" --env FAULT=hold --env "FAULT_WHILE=$PWD/hold"
        --env FAULT_FROM=16 --out out --no-plots "$@")
}
at_the_held_point() { grep -qs '^begin 16' out/.work/records-*; }

# With job control, a background command ignores neither SIGINT nor SIGTSTP.
start_held_run() {
    held_run --timeout 60s
    set -m
    "${held[@]}" >held.log 2>&1 &
    eventually at_the_held_point
}
