#!/bin/bash
# watch, and predict and run from what it has seen.
# shellcheck disable=SC2154,SC2034
# shellcheck source=tests/programs/lib.sh
. "$ROOT/tests/programs/lib.sh"

build_calls() {
    need "mpicc.$1"
    source=calls.c
    "mpicc.$1" -g -pthread "$PROGRAMS/calls.c" -o calls
}

# has_marked_peaks MPI MARK_REGEX
has_marked_peaks() {
    build_calls "$1"
    exits 0 mpilimits watch --out "$1" -- "mpiexec.$1" -n 3 ./calls all
    columns "$1/calls.csv" call_site quantity peak >peaks
    local line marks mark count=0
    while IFS=: read -r line marks; do
        for mark in $marks; do
            count=$((count + 1))
            case $mark in
            !*) never_says "^calls.c:$line ${mark#!} " peaks ;;
            *) says "^calls.c:$line ${mark/=/ }\$" peaks ;;
            esac
        done
    done < <(grep -nE "// $2 " "$PROGRAMS/calls.c" | sed 's/:.*=> /:/')
    ((count > 50))
    never_says '^[^c]' peaks
    same "$(cd "$1" && echo *)" "calls.csv job.json ranks.csv"
}

test_every_kind_of_call() {
    has_marked_peaks mpich '4?=>'
    has_marked_peaks openmpi '=>'
}

test_call_site_in_each_binding() {
    for pair in c++:openmpi mpif.h:mpich module:openmpi f08:mpich f08:openmpi python:openmpi; do
        build_model "${pair%:*}" "${pair#*:}"
        watch_model "$pair with a space" "${pair#*:}" 2 gather,leak,read 1000 9
        same "$(peak "$pair with a space" "$(line_of GATHER)" MPI_Gatherv displacement)" 2000
        same "$(peak "$pair with a space" "$(line_of LEAK)" MPI_Win_create windows)" 3
        same "$(peak "$pair with a space" "$(line_of READ)" MPI_File_read_at count)" 8000
    done
}

test_from_small_runs_to_a_report() {
    need_mpich_4_0
    need gnuplot
    foresees c mpich gather leak
    same "$(columns limits/thresholds.csv probe)" rma-windows
    job=(--watched a --watched b --watched c --size 1.5e9 --steps 1e4)
    exits 1 mpilimits predict limits "${job[@]}"
    says "will fail +$(line_of GATHER), MPI_Gatherv: displacement"
    says 'The displacement passes 2\^31 at size 1.07e9; you plan 1.5e9'
    says 'one more is alive after every 3 steps. This MPI runs out at (about )?step 6,1'
    exits 0 mpilimits report limits "${job[@]}"
    never_says gnuplot
    says 'limit: 2,147,483,647, at size 1.07e9' limits/plots/needs.svg
    same "$(sed -n '/^## Capacity/,/^## What/p' limits/report.md | grep -c 'plots/needs')" 2
    exits 0 mpilimits run "${job[@]}" --dry-run
    says 'io-read-[0-9a-f]+: bytes a rank'
    no_alarm c mpich
}

test_a_wrapped_value_is_named_after_the_crash() {
    build_model c mpich
    mpilimits watch --out read -- mpiexec.mpich -n 1 ./model read 300000000 0 >output 2>&1 && die "it passed"
    says "$(line_of READ), MPI_File_read_at: the count has wrapped.* 2,400,000,000"
    says "rank 0 was in $(line_of READ)"
    exits 1 mpilimits predict --watched read
    says 'already wrapped'
    build_calls mpich
    mpilimits watch --out type -- mpiexec.mpich -n 1 ./calls wrap >output 2>&1 && die "it passed"
    same "$(peak type "$(line_of WRAP)" MPI_Type_indexed displacement)" 4500000000
    says "rank 0 was outside MPI, after $(line_of WRAP)"
}

test_growth_is_told_from_set_up_and_noise() {
    build_calls mpich
    exits 0 mpilimits watch --out job --steps 20 -- mpiexec.mpich -n 1 ./calls phases
    same "$(columns job/calls.csv call_site quantity grown | grep -E '^calls.* (count|communicators) [1-9]' | xargs)" \
        "$(line_of RISES) count 1900 $(line_of LEAKS) communicators 20"
    same "$(predicted "$(line_of RISES), MPI_Send: count" verdict --watched job --steps 1e8)" "at risk"
}

both_wait() { mpilimits watch --out job 2>&1 | grep -q "ranks 1 to 2 were in $(line_of HANG), MPI_Recv"; }
three_started() { [ "$(wc -l <pids)" = 3 ]; }

test_the_record_survives_a_hang_and_sigkill() {
    build_calls mpich
    touch pids
    "$MPILIMITS" watch --out job -- mpiexec.mpich -n 3 ./calls hang >pids 2>errors &
    eventually three_started
    eventually both_wait
    # shellcheck disable=SC2046
    kill -KILL $! $(cat pids)
    rm job/*.csv
    exits 0 mpilimits watch --out job
    says 'rank 0 was outside MPI, after calls.c:[0-9]+, MPI_Barrier'
    same "$(columns job/ranks.csv rank state call | tail -1)" "2 in MPI_Recv"
    same "$(find job -name '*.ranks' | wc -l)" 1
}

test_threads_lose_no_call() {
    build_calls mpich
    exits 0 mpilimits watch --out job -- mpiexec.mpich -n 1 ./calls threads
    same "$(columns job/calls.csv call_site quantity peak calls | grep ' count ')" "$(line_of THREADS) count 1000 80000"
    live=$(peak job "$(line_of THREADS)" MPI_Type_contiguous datatypes)
    ((live >= 1000 && live <= 4000)) || die "$live were alive"
}

test_one_file_for_each_node() {
    need_emulation
    build_model c openmpi # MPICH 4.0.2 may hang in MPI_Finalize across nodes
    exits 0 mpilimits watch --out job --mpi mpicc.openmpi -- "$ROOT/scripts/emulate/hub" 2 sh -c \
        'mpiexec.openmpi --host node1:2,node2:2 --bind-to none -n 4 ./model gather 1000 0 && ls job/records >seen'
    same "$(grep ranks seen | xargs)" "node1.ranks node2.ranks"
    same "$(columns job/ranks.csv node rank | xargs)" "node1 0 node1 1 node2 2 node2 3"
}

test_what_cannot_be_seen_runs_all_the_same() {
    build_model c openmpi
    exits 0 mpilimits watch --out job --mpi mpicc.mpich -- mpiexec.openmpi -n 2 ./model gather,leak 1000 9
    says 'model done'
    says 'uses another MPI.*libmpi\.so'
    exits 2 mpilimits predict --watched job
    echo 'int main(void) { return 7; }' | cc -static -x c - -o static
    exits 7 mpilimits watch --out job -- ./static
    says 'no rank was seen.*static'
    same "$(echo in | mpilimits watch --out job -- sh -c 'cat; echo out' 2>/dev/null | xargs)" "in out"
    # shellcheck disable=SC2016
    exits 137 mpilimits watch --out job -- sh -c 'kill -KILL $$'
    watch_model job openmpi 1 gather 1000 1
    exits 2 mpilimits watch --out job -- true
    says 'already holds'
    exits 2 mpilimits watch --out other ./model
    exits 2 mpilimits watch --out other --size many -- true
    exits 2 mpilimits watch --out other -- ./absent
    [ ! -e other ]
}
