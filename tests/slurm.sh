#!/bin/bash
# Sourced by the tests that run under tests/slurm-cluster.
# shellcheck disable=SC2034,SC2154

# on_cluster FUNCTION: runs a function of the caller's file on the login node.
on_cluster() {
    need slurmctld slurmd munged
    need_emulation
    # shellcheck disable=SC2016
    "$ROOT/tests/slurm-cluster" bash -c 'set -eu; . "$ROOT/tests/lib.sh"; . "$1"; "$2"' - "${BASH_SOURCE[1]}" "$1"
}

allocated() { salloc --quiet --nodes=4 --exclusive --time=10 "$@"; }

# This MPI's TCP transport can hang in MPI_Finalize, which has rows of its own.
results() { limits phase "$@" | grep -v '^finalize' | cut -d' ' -f2- | sed 's/ *$//'; }

# A run that is inside its third point for as long as $PWD/hold exists.
held_run() {
    shim faults
    touch hold
    held=("$MPILIMITS" run gatherv --nodes 2 --ppn 1 --from 4 --to 64 "$shim" --env FAULT=hold
        --env "FAULT_WHILE=$PWD/hold" --env FAULT_FROM=16 --timeout 3s --out out --no-plots)
}
at_the_held_point() { grep -qs '^begin 16' out/.work/records-*; }
