#!/bin/bash
# The driver against a library that fails in known ways.
# shellcheck disable=SC2016,SC2154

# faulty FAULT FROM [OPTION...]
faulty() {
    shim faults
    run gatherv --to 16MiB "$shim" --env "FAULT=$1" --env "FAULT_FROM=$2" "${@:3}"
}

at_most() { [ "$1" -le "$2" ] || die "$1 is above $2"; }

test_error() {
    faulty error 123457
    same "$(limits status last_ok first_fail outcome phase cause blame)" \
        "limit 123456 123457 error operation unknown unknown"
}

test_segfault_takes_at_most_ten_launches() {
    faulty segfault 13371337
    same "$(limits)" "limit 13371336 13371337 crash"
    at_most "$(limits launches)" 10
}

test_exit_0_on_one_rank() {
    faulty exit 70001
    same "$(limits)" "limit 70000 70001 crash"
}

test_killed_rank() {
    faulty kill 999
    same "$(limits)" "limit 998 999 crash"
}

test_hang_leaves_stacks_and_no_rank() {
    faulty hang 54321 --timeout 2s
    same "$(limits)" "limit 54320 54321 hang"
    says 'rank 1 is in phase operation' "out/logs/$(limits log).log"
    no_ranks
}

test_one_wrong_byte() {
    faulty byte 1000003
    same "$(limits status last_ok first_fail outcome phase)" "limit 1000002 1000003 wrong verify"
}

test_swapped_blocks() {
    faulty swap 4097
    same "$(limits)" "limit 4096 4097 wrong"
}

test_success_without_data_and_the_next_series_still_runs() {
    faulty noop 1001 --set datatype=char,double,struct
    same "$(limits)" "limit 1000 1001 wrong
limit 1000 1008 wrong
limit 996 1008 wrong"
}

test_band_of_sizes() {
    faulty error 300001 --env FAULT_BELOW=600002
    same "$(limits)" "limit 300000 300001 error"
}

test_keep_going_finds_the_end_of_a_band() {
    faulty byte 300001 --env FAULT_BELOW=700003 --keep-going
    same "$(limits status last_ok first_fail last_fail next_ok)" "limit 300000 300001 700002 700003"
}

test_one_call_in_three_is_flaky() {
    faulty error 200001 --env FAULT_ONE_IN=3
    same "$(limits | head -1)" "flaky 200000 200001 error"
}

test_slow_is_not_hung() {
    faulty slow 40 --from 32 --to 64
    same "$(limits)" "none 64  "
}

test_no_fault_no_finding() {
    faulty none 1
    same "$(limits status last_ok launches)" "none 16777216 1"
}

test_failure_at_the_smallest_point() {
    faulty segfault 1
    same "$(limits)" "broken  1 crash"
}

test_coarse_resolution_brackets() {
    faulty error 123457 --resolution 5%
    read -r status last_ok first_fail _ < <(limits)
    same "$status" bracketed
    at_most "$last_ok" 123456
    at_most 123457 "$first_fail"
    at_most $((first_fail * 100)) $((last_ok * 105))
}

test_finalize_has_its_own_row() {
    faulty finalize 1
    same "$(limits status last_ok first_fail outcome phase)" "none 16777216   
broken   crash finalize"
    says 'MPI_Finalize failed in 2 of 2 launches' out/thresholds.csv
}

test_hang_in_finalize_is_counted_in_launches() {
    faulty finalize-hang 1 --to 4 --rounds 2 --timeout 1s
    same "$(limits status last_ok first_fail outcome phase)" "none 4   
flaky   hang finalize"
    says 'MPI_Finalize hung in 1 of 2 launches' out/thresholds.csv
}

test_slow_finalize_is_no_finding_and_holds_nothing_up() {
    faulty finalize-slow 1 --to 8 --set datatype=char,int
    same "$(limits status | xargs)" "none none"
    same "$(columns out/points.csv neighbours | uniq | xargs)" "no yes"
}

test_slow_finalize_under_a_launcher_that_dies_of_signals() {
    printf '#!/bin/sh\n%s "$@"\n' "$(mpich_cc | sed 's/mpicc/mpiexec/')" >launcher
    chmod +x launcher
    faulty finalize-slow 1 --to 8 --launcher ./launcher
    same "$(limits status)" none
}

test_no_space_is_no_ceiling_without_files() {
    faulty no-space 33 --to 64
    same "$(limits)" "limit 32 33 crash"
}

test_init_counts_only_after_a_smaller_layout() {
    shim faults
    run connect --set grow=ppn --to 4 "$shim" --env FAULT=init --env FAULT_FROM=4
    same "$(limits status last_ok first_fail outcome phase)" "limit 3 4 crash init"
    rm -r out
    exits 3 mpilimits run gatherv --out out --no-plots "$shim" --env FAULT=init
    same "$(limits)" "not-run   "
}

test_requirements_decide_the_exit_status() {
    faulty error 5000 --require 4999
    exits 1 mpilimits run gatherv --to 16MiB --out out --no-plots "$shim" --env FAULT=error \
        --env FAULT_FROM=5000 --require 5000
    says 'NOT MET'
}

test_required_value_is_always_tried() {
    run gatherv --ppn 2 --max-memory 100MiB --require 20000000
    says '^ *met '
    rm -r out
    faulty error 123457 --resolution 5% --require 123456
    same "$(limits last_ok)" 123456
}

test_quick_plan_finds_the_cut_displacement() {
    shim old_romio
    run --plan quick io-read io-write "$shim"
    same "$(limits probe status last_ok first_fail outcome cause | grep nfs)" \
        "io-read limit 2147483647 2147483648 crash nfs-displacement
io-write limit 2147483647 2147483648 crash nfs-displacement"
}

test_quick_plan_finds_the_stalled_put() {
    shim stalled_put
    run --plan quick rma-progress "$shim" --timeout 1s
    same "$(limits status last_ok first_fail outcome cause)" "limit 8160 8161 hang put-never-returns
limit 8160 8161 hang put-never-returns
broken  1 hang put-never-returns"
}

# with_oom_kills FAULT LAUNCHER: the kernel's count of kills is a file of ours, which `bump` raises.
with_oom_kills() {
    need_emulation
    shim faults
    echo "oom_kill 0" >vmstat
    printf '#!/bin/sh\nbump() { echo "oom_kill $(date +%%s%%3N)" >vmstat; }\n%s\n' "$2" >launcher
    chmod +x launcher
    rm -rf out
    exits 0 unshare -Urm sh -c 'mount --bind vmstat /proc/vmstat && exec "$@"' - "$MPILIMITS" run gatherv \
        --from 32 --to 33 "$shim" --env "FAULT=$1" --env FAULT_FROM=33 --out out --no-plots --timeout 1s \
        --launcher "./launcher $(mpich_cc | sed 's/mpicc/mpiexec/') -n {ranks}"
}

test_oom_kill() {
    with_oom_kills kill '"$@" || bump'
    same "$(limits status last_ok first_fail outcome cause blame)" "limit 32 33 oom out-of-memory system"
}

test_oom_kill_of_another_process() {
    for fault in error hang; do
        with_oom_kills $fault 'bump; exec "$@"'
        same "$(limits)" "limit 32 33 $fault"
    done
}
