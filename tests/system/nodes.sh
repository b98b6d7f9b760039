#!/bin/bash
# Launches side by side, and nodes that are sick or die, under a real Slurm.
# shellcheck disable=SC2154
# shellcheck source=tests/slurm.sh
. "$ROOT/tests/slurm.sh"

# with_sick_node STATUS FAULT ARGUMENT...: node2 alone has the fault.
with_sick_node() {
    shim faults
    exits "$1" allocated "$MPILIMITS" run gatherv --from 8 --to 16 --samples 1 "$shim" --env "FAULT=$2" \
        --env FAULT_HOST=node2 --timeout 2s --out out --no-plots "${@:3}"
    same "$(cat out/suspect-nodes.txt)" node2
    says node2 out/report.md
}

# The second run is resumed from just after the first failure, which it must void.
sick_node_is_no_limit() {
    for _ in fresh resumed; do
        with_sick_node 0 kill --nodes 2 --ppn 1
        same "$(results status last_ok first_fail)" "none 16"
        says 'node2 is left out'
        sed -i '/"type":"launch"/q' out/journal.jsonl
        rm out/suspect-nodes.txt
    done
}
test_sick_node_is_no_limit() { on_cluster sick_node_is_no_limit; }

# With no node to spare, each half is tried.
node_that_cannot_start_ranks() {
    with_sick_node 3 init --nodes 4,3 --ppn 1
    same "$(results nodes status last_ok)" "4 not-run
3 none 16"
    says 'only 3 node\(s\) are left' out/thresholds.csv
}
test_node_that_cannot_start_ranks() { on_cluster node_that_cannot_start_ranks; }

dead_node_is_left_out() {
    held_run --nodes 2 --ppn 1 --timeout 3s
    allocated --no-kill "${held[@]}" >output 2>&1 &
    eventually at_the_held_point
    # All that runs on node2: its daemon, its step and its rank.
    for process in /proc/[0-9]*; do
        [ "$(readlink "$process/ns/uts")" != "$(readlink "/proc/$(<"$CLUSTER/node2.pid")/ns/uts")" ] || doomed+=("${process#/proc/}")
    done
    kill -KILL "${doomed[@]}"
    rm hold
    wait $! || die "$(cat output)"
    same "$(results status last_ok first_fail)" "none 64"
    same "$(cat out/suspect-nodes.txt)" node2
}
test_dead_node_is_left_out() { on_cluster dead_node_is_left_out; }

thresholds_do_not_depend_on_parallel() {
    shim faults
    command=("$MPILIMITS" run gatherv --nodes 1 --set "datatype=char,int,double" --from 24 --to 48 --samples 1
        "$shim" --env FAULT=error --env FAULT_FROM=33 --no-plots --out out)
    for parallel in 1 4; do
        exits 0 allocated "${command[@]}" --parallel $parallel
        same "$(limits)" "limit 32 33 error
limit 32 36 error
limit 32 40 error"
        [ ! -e out/suspect-nodes.txt ] || die "a node is blamed"
        neighbours+=("$(columns out/points.csv neighbours | sort -u | tail -1)")
        rm -r out
    done
    same "${neighbours[*]}" "no yes"
}
test_thresholds_do_not_depend_on_parallel() { on_cluster thresholds_do_not_depend_on_parallel; }

ranks_out_of_block_order_are_refused() {
    exits 3 allocated "$MPILIMITS" run tags --nodes 2 --ppn 2 --launcher-arg=--distribution=cyclic --out out --no-plots
    same "$(limits status)" not-run
    says 'block order' out/thresholds.csv
}
test_ranks_out_of_block_order_are_refused() { on_cluster ranks_out_of_block_order_are_refused; }
