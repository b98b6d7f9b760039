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
