#!/bin/bash
# Against the real slurmctld and slurmd on four emulated nodes.
# shellcheck disable=SC2154

# on_cluster FUNCTION: runs a function of this file on the login node.
on_cluster() {
    need slurmctld slurmd munged
    need_emulation
    # shellcheck disable=SC2016
    "$ROOT/tests/slurm-cluster" bash -c 'set -eu; . "$ROOT/tests/lib.sh"; . "$1"; "$2"' - "${BASH_SOURCE[0]}" "$1"
}

allocated() { salloc --quiet --nodes=4 --exclusive --time=10 "$@"; }

# This MPI's TCP transport can hang in MPI_Finalize, which has rows of its own.
results() { limits phase "$@" | grep -v '^finalize' | cut -d' ' -f2- | sed 's/ *$//'; }

small_plan() {
    printf '%s\n' '[plan]' 'timeout = 2s' 'no-plots = yes' '[gatherv]' 'fill = sparse' 'ppn = 2' '[connect]' >plan.ini
}
expected_of_small_plan="1 2 limit 2147483647 2147483648
2 2 limit 715827882 715827883
4 2 limit 306783378 306783379
4 2 none 4"

make_bench_under_salloc() {
    small_plan
    exits 0 allocated make -C "$ROOT" bench "BUILD=$BUILT_IN" "PLAN=$PWD/plan.ini" "OUT=$PWD/out" "ARGS=--link '$PWD/latest'"
    says 'started by .*/srun'
    same "$(results nodes ppn status last_ok first_fail)" "$expected_of_small_plan"
    same "$(limits emulated | sort -u)" no
    says '\(8 ranks\)' out/thresholds.csv
    says 'Two nodes, default' out/report.md
    says 'node1, node2, node3, node4' out/report.md
}
test_make_bench_under_salloc() { on_cluster make_bench_under_salloc; }

hydra_and_doctor() {
    small_plan
    exits 0 allocated "$MPILIMITS" run --plan plan.ini --launcher hydra --out out --rlimit nofile=333
    says 'started by .*/mpiexec'
    same "$(results nodes ppn status last_ok first_fail)" "$expected_of_small_plan"
    exits 0 allocated "$MPILIMITS" doctor
    says 'ok +launch +2 ranks on 2 node'
    says 'ok +clean-up'
    exits 2 allocated "$MPILIMITS" run tags --nodes 5
    says 'not from 1 to 4'
}
test_hydra_and_doctor() { on_cluster hydra_and_doctor; }

open_mpi_gets_a_pmi_that_it_speaks() {
    exits 0 allocated "$MPILIMITS" run tags --nodes 2 --ppn 1 --mpi o=mpicc.openmpi --launcher srun --out out --no-plots
    says '"pmi":"pmix"' out/journal.jsonl
}
test_open_mpi_gets_a_pmi_that_it_speaks() {
    need mpicc.openmpi
    on_cluster open_mpi_gets_a_pmi_that_it_speaks
}

gpu_allocations() {
    local launcher options
    while read -r launcher options; do
        # shellcheck disable=SC2086
        exits 0 salloc --quiet --nodes=4 $options "$MPILIMITS" run tags --nodes 1,3 --ppn 2 --to 8 --timeout 2s \
            --launcher "$launcher" --out out --no-plots </dev/null
        same "$(results nodes status last_ok)" "1 none 8
3 none 8"
        rm -r out
    done <<END
srun --ntasks-per-node=1 --cpus-per-task=2 --gpus-per-task=2
srun --ntasks-per-gpu=1 --gpus=8
hydra --exclusive --gpus=8
END
}
test_gpu_allocations() { on_cluster gpu_allocations; }

queue_is_empty() { [ -z "$(squeue -h)" ]; }

login_node_refuses_and_submits() {
    exits 2 make -C "$ROOT" bench "BUILD=$BUILT_IN" "OUT=$PWD/out"
    says "login node"
    says " run .*--submit$"
    [ ! -e out ] || die "something was written"
    run tags --local
    rm -r out
    exits 0 mpilimits run tags --nodes 1,3 --ppn 1 --timeout 2s --out 'o "u" t' --submit --submit-arg=--job-name=mine --dry-run --launch-lines
    says '#SBATCH --nodes=3'
    says 'sbatch --job-name=mine batch.sh'
    says 'srun --nodes=3 --ntasks=3'
    queue_is_empty
    exits 0 mpilimits run tags --nodes 1,3 --ppn 1 --timeout 2s --out 'o "u" t' --submit --no-plots
    eventually queue_is_empty
    ln -s 'o "u" t' out
    same "$(results nodes status)" "1 limit
3 limit"
    says 'What broke' out/batch.log
}
test_login_node_refuses_and_submits() { on_cluster login_node_refuses_and_submits; }

hung_step_is_cancelled() {
    shim faults
    exits 0 allocated "$MPILIMITS" run gatherv --nodes 2 --ppn 1 --set datatype=char,int --from 4 --to 8 \
        "$shim" --env FAULT=hang --env FAULT_FROM=5 --timeout 1s --out out --no-plots
    same "$(results status last_ok first_fail outcome)" "limit 4 5 hang
limit 4 8 hang"
    no_ranks
}
test_hung_step_is_cancelled() { on_cluster hung_step_is_cancelled; }

# A run that is inside its third point for as long as $PWD/hold exists.
held_run() {
    shim faults
    touch hold
    held=("$MPILIMITS" run gatherv --nodes 2 --ppn 1 --from 4 --to 64 "$shim" --env FAULT=hold
        --env "FAULT_WHILE=$PWD/hold" --env FAULT_FROM=16 --timeout 3s --out out --no-plots)
}
at_the_held_point() { grep -qs '^begin 16' out/.work/records-*; }

scancel_then_resume() {
    held_run
    sbatch --quiet --nodes=2 --exclusive --wrap "exec ${held[*]}"
    eventually at_the_held_point
    scancel --me
    eventually queue_is_empty
    same "$(results status last_ok first_fail)" "none 8"
    rm hold
    exits 0 allocated "${held[@]}"
    same "$(results status last_ok first_fail)" "none 64"
}
test_scancel_then_resume() { on_cluster scancel_then_resume; }

dead_node_is_no_threshold() {
    held_run
    allocated --no-kill "${held[@]}" >output 2>&1 &
    eventually at_the_held_point
    # All that runs on node2: its daemon, its step and its rank.
    for process in /proc/[0-9]*; do
        [ "$(readlink "$process/ns/uts")" != "$(readlink "/proc/$(<"$CLUSTER/node2.pid")/ns/uts")" ] || doomed+=("${process#/proc/}")
    done
    kill -KILL "${doomed[@]}"
    ! wait $! || die "the run claims success"
    same "$(results status last_ok first_fail)" "none 8"
    says 'a node was lost.*at 16, which is not tried again' out/thresholds.csv
    rm hold
    exits 0 salloc --quiet --nodelist=node3,node4 --exclusive "${held[@]}"
    same "$(results status last_ok first_fail)" "none 8"
}
test_dead_node_is_no_threshold() { on_cluster dead_node_is_no_threshold; }

test_commands_without_a_cluster_mean_a_lone_machine() {
    need scontrol
    run tags --to 8
    same "$(limits status)" none
}
