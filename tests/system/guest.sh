#!/bin/bash
# A run harms nothing around it: other people's files, other runs, a terminal's job control.
# shellcheck disable=SC2016,SC2154

both_shims() {
    shim faults
    shim guest
    shim="--env=LD_PRELOAD=$PWD/guest.so $PWD/faults.so"
}

test_a_profilers_logs_stay() {
    both_shims
    for folder in "$PWD" /dev/shm; do
        for fault in none segfault; do
            rm -rf out
            run gatherv --to 1 "$shim" --env "FAULT=$fault" --env "PROFILER_LOG=$folder/profile-$$-XXXXXX"
            same "$(cat "$folder/profile-$$"-* | wc -l)" $((2 * $(limits launches)))
            rm "$folder/profile-$$"-*
        done
    done
}

shared_memory() { ls -A /dev/shm && ipcs -m; }

test_a_stop_in_init_leaves_no_shared_memory() {
    need_mpich_4_0
    shim guest
    before=$(shared_memory)
    for at in file segment; do
        rm -rf out held
        "$MPILIMITS" run tags "$shim" --env "HOLD_IN_INIT=$PWD/held" --env HOLD_AT=$at --out out >log 2>&1 &
        eventually test -e held
        [ "$(shared_memory | grep -v mpilimits-)" != "$before" ] || die "nothing to leave behind"
        kill -TERM $!
        exits 3 wait $!
        same "$(shared_memory)" "$before"
    done
}

test_ranks_that_fail_together_do_not_all_create_a_file() {
    need_emulation
    both_shims
    run gatherv --nodes 1,4 --ppn 3 --to 1 "$shim" --env FAULT=error --env "COUNT_CREATES=$PWD/creates"
    same "$(limits status launches | sort -u)" "broken 2"
    # On a busy machine a later wave may catch up with the first.
    (($(wc -c <creates) <= 2 + 2 * 4)) || die "$(wc -c <creates) attempts by 30 failing ranks"
}

# elsewhere COMMAND...: as on another node.
elsewhere() {
    [ -e boot ] || cat /proc/sys/kernel/random/uuid >boot
    unshare -Urm sh -c 'mount --bind boot /proc/sys/kernel/random/boot_id && exec "$@"' - "$@"
}

test_two_drivers_where_locks_do_not_work() {
    need_emulation
    cc -shared -fPIC -D_GNU_SOURCE -o guest.so "$ROOT/tests/shims/guest.c"
    start_held_run
    second=(env NO_LOCKS=1 "LD_PRELOAD=$PWD/guest.so" "${held[@]}")
    exits 3 "${second[@]}"
    says 'another mpilimits is running'
    exits 3 elsewhere "${second[@]}"
    says 'another mpilimits is running'
    rm hold
    wait $!
    same "$(limits status last_ok)" "none 64"
}

is_suspended() { [[ $(ps -o stat= -p "$1") == T* ]]; }

test_ctrl_z_leaves_no_rank_running() {
    start_held_run
    kill -TSTP $!
    eventually is_suspended $!
    no_ranks
    rm hold
    kill -CONT $!
    wait -f $! || wait -f $!
    same "$(limits status last_ok)" "none 64"
}

test_a_point_that_took_the_drivers_node_down_is_not_tried_again() {
    need_emulation
    start_held_run
    # As the disk holds it when the power goes.
    cp -r out crashed
    kill -TERM $!
    wait $! || true
    rm -r out hold
    mv crashed out
    exits 0 elsewhere "${held[@]}"
    same "$(limits status last_ok)" "none 8"
    says "driver's own node went down at 16, which is not tried again" out/thresholds.csv
}

test_runs_started_together_get_a_folder_each() {
    for _ in 1 2 3 4; do
        mpilimits run tags --to 1 --no-plots >>log 2>&1 &
        started+=($!)
    done
    for process in "${started[@]}"; do wait "$process" || die "$(cat log)"; done
    same "$(find results -name thresholds.csv | wc -l)" 4
}
