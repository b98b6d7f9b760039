#!/bin/bash
# On virtual machines with kernels of their own, Soft-RoCE and NFS. The driver runs on vm1, and the
# ranks on the others. The figures belong to MPICH 4.0.2 over UCX.
# shellcheck disable=SC2154

# on_machines COUNT FUNCTION: runs a function of this file on vm1, and then enters the copy of its folder.
on_machines() {
    need qemu-system-x86_64 busybox dropbearkey ssh
    need_emulation
    need_mpich_4_0
    [ -e "$ROOT/.deps/debian/ready" ] || skip "needs 'tests/unpack-debian'"
    local variables=("ROOT=$ROOT" "MPILIMITS=$MPILIMITS" "XDG_CACHE_HOME=$XDG_CACHE_HOME")
    # The machines find the probe program in the cache.
    exits 0 env -i PATH=/usr/bin "${variables[@]}" "$MPILIMITS" run tags --dry-run
    # shellcheck disable=SC2016
    "$ROOT/tests/cluster/machines" "$1" env "${variables[@]}" "HOSTS=$(seq -f vm%g -s , 2 "$1")" \
        bash -c 'set -eu; . "$ROOT/tests/lib.sh"; . "$1"; "$2"' - "${BASH_SOURCE[0]}" "$2"
    cd nfs || exit
}

# measure ARGUMENT...: on the compute nodes, into ./out.
measure() { run --hostfile "$HOSTS" "$@"; }

# limit_jobs FILE TEXT: a cgroup limit on every compute node.
limit_jobs() {
    # shellcheck disable=SC2029
    for host in ${HOSTS//,/ }; do ssh "root@$host" "echo '$2' >/sys/fs/cgroup/job/$1"; done
}

short() {
    printf '%s\n' '[io-read]' 'ranks = interleaved' 'block = 1000' 'from = 64KiB' 'to = 128KiB' '[connect]' >plan.ini
    measure --plan plan.ini --nodes 2 --ppn 1 --scratch .
}
test_short_nfs_and_verbs() {
    on_machines 3 short
    same "$(limits probe status last_ok)" "io-read none 131072
connect none 2"
    same "$(columns out/points.csv probe queue_pairs | grep connect | sort -u)" "connect 4"
    says 'Queue pair cap . 1,048,560' out/report.md
}

shared_files() {
    measure io-read io-write --nodes 2 --ppn 1 --set ranks=interleaved,apart --set block=1000 \
        --from 5MiB --to 5MiB --scratch .
}
test_nfs_files_that_both_nodes_write() {
    on_machines 3 shared_files
    same "$(limits status last_ok | uniq -c | xargs)" "4 none 5242880"
    same "$(ls)" "out
output"
}

registration() {
    measure rma-windows --plan window-error --nodes 2 --ppn 1 --set flavor=create --set thread=single \
        --set pad=yes --set size=4MiB --rlimit memlock=96MiB
}
test_window_error_finds_the_registration_limit() {
    on_machines 3 registration
    same "$(limits setting status last_ok first_fail cause blame | grep ^default)" "default limit 8 9 locked-memory system"
}

queue_pair_limit() {
    limit_jobs rdma.max 'rxe0 hca_object=50'
    measure --plan connect-error --nodes 2 --set grow=ppn --set pattern=all --to 3
}
test_connect_error_finds_the_queue_pair_limit_and_its_cure() {
    on_machines 3 queue_pair_limit
    same "$(limits setting status last_ok first_fail cause | grep -E '^(default|ud) ')" "default limit 2 3 queue-pairs
ud none 3  "
    exits 0 mpilimits compare out:default out:ud
    says 'Fixed'
}

filling_nodes() {
    measure connect --nodes 2 --ppn 4
    mv out held-out
    measure connect --nodes 2 --ppn 1,2,3
}
test_predict_gives_the_queue_pairs_of_a_fuller_node() {
    on_machines 3 filling_nodes
    measured=$(columns held-out/points.csv queue_pairs | sort -n | tail -1)
    exits 0 mpilimits predict out --nodes 2 --ppn 4 --csv
    predicted=$(columns output limit need | awk '/queue/ { print int($NF) }')
    echo "measured $measured, predicted $predicted"
    ((measured > 16 && 10 * predicted >= 9 * measured && 10 * predicted <= 11 * measured))
}

out_of_memory() {
    limit_jobs memory.max 200M
    measure gatherv --nodes 2 --ppn 1 --from 16MiB --to 128MiB --resolution 100% --max-memory 1GiB
}
test_real_oom_kill() {
    on_machines 3 out_of_memory
    same "$(limits last_ok first_fail outcome cause blame)" "33554432 67108864 oom out-of-memory system"
}

with_shim() { mkdir nfs && (cd nfs && shim power_cut); }

# doom VICTIM: sets $doomed to a run whose third point powers that machine off.
doom() {
    ssh "root@$1" chmod a+w /proc/sysrq-trigger
    doomed=("$MPILIMITS" run gatherv --nodes 2 --ppn 1 --from 4 --to 64 --env "LD_PRELOAD=$PWD/power_cut.so"
        --env "VICTIM=$1" --timeout 5s --out out --no-plots)
}

power_failure() {
    doom vm3
    exits 0 "${doomed[@]}" --hostfile "$HOSTS"
}
test_machine_that_is_powered_off_is_no_threshold() {
    with_shim
    on_machines 4 power_failure
    same "$(limits status last_ok first_fail)" "none 64 "
    same "$(<out/suspect-nodes.txt)" vm3
    says 'vm3 +does not answer'
}

drivers_own_machine_fails() {
    doom vm2
    # shellcheck disable=SC2029
    ssh -o ServerAliveInterval=3 vm2 "cd $PWD && XDG_CACHE_HOME=$XDG_CACHE_HOME ${doomed[*]} --hostfile vm2,vm3" &
    exits 255 wait $!
    exits 0 "${doomed[@]}" --hostfile vm3,vm4
}
test_point_that_took_down_the_driver_is_not_tried_again() {
    with_shim
    on_machines 4 drivers_own_machine_fails
    same "$(limits status last_ok first_fail)" "none 8 "
    says 'at 16, which is not tried again' out/thresholds.csv
}
