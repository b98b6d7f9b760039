#!/bin/bash
# The schedulers' scripts, against stand-ins for their commands. slurm.sh has the real Slurm.
# shellcheck disable=SC2016
# shellcheck source=tests/stand-ins.sh
. "$ROOT/tests/stand-ins.sh"

# ask SCHEDULER QUESTION...
ask() { bash "$ROOT"/scripts/schedulers/*-"$1" "${@:2}"; }

test_pbs_allocation() {
    printf 'a\na\na\nb\nb\nb\n' >nodes
    stand_in qstat 'printf "    resources_used.walltime = 00:09:50\n    Resource_List.walltime = 00:10:00\n"'
    export PBS_NODEFILE=$PWD/nodes PBS_JOBID=1
    exits 0 mpilimits run connect tags --dry-run --launch-lines
    says 'on nodes of 3 ranks each'
    says 'tag on 2 nodes, 4 ranks'
    never_says emulated
    printf '%s\n' "$HOSTNAME" >nodes
    exits 3 mpilimits run tags --out out --no-plots
    says 'the time is used up'
}

test_pbs_login_node_asks_for_whole_nodes() {
    stand_in qstat 'exit 0'
    stand_in pbsnodes 'printf "n\n     resources_available.ncpus = %s\n\n" 0 0 0 8 128 128 256'
    stand_in qsub 'echo "$* in $PWD" >../submitted; echo 17.server'
    exits 3 mpilimits run tags --out out
    says 'PBS answers here'
    exits 0 mpilimits run tags --nodes 1,8 --budget 57m --out out --submit --submit-arg -q --submit-arg 'de bug'
    says 'asks for 8 node'
    same "$(cat submitted)" "-q de bug batch.sh in $PWD/out"
    says '^#PBS -l select=8:ncpus=128:mpiprocs=128$' out/batch.sh
    says '^#PBS -l walltime=01:00:00$' out/batch.sh
    says 'run tags --nodes 1,8 --budget 57m --out out$' out/batch.sh

    exits 2 mpilimits run --plan acceptance --submit
    says 'say how many to ask for: --submit-arg=-lselect=N'
    exits 0 mpilimits run --plan acceptance --submit --submit-arg=-lselect=16 --submit-arg=-Ax --dry-run --launch-lines
    says 'nodes from 2 to 16'
    says "'qsub -lselect=16:ncpus=128:mpiprocs=128 -Ax batch.sh'"
    same "$(ask pbs submit-line f '-l select=2:ncpus=4')" "qsub -l select=2:ncpus=4 f"
}

test_lsf() {
    stand_in bjobs 'echo "1:30 L"'
    same "$(LSB_JOBID=1 ask lsf seconds-left)" 5400
    LSB_MCPU_HOSTS="a 4 b 4 c 4" exits 0 mpilimits run connect --dry-run --launch-lines
    says 'nodes from 2 to 3'
    LSB_MCPU_HOSTS="batch1 1 n01 42 n02 42" exits 0 mpilimits run tags --nodes all --ppn cores --dry-run --launch-lines
    says ' -n 84 -ppn 42 '
    same "$(LSB_MCPU_HOSTS="a 1 b 1" ask lsf hosts | xargs)" "a:1 b:1"

    stand_in lsid 'exit 0'
    stand_in bhosts 'printf "%s\n" "HOST_NAME STATUS JL/U MAX" "login closed - 0" "a ok - 42" "b ok - 42" "c ok - 8"'
    stand_in bsub 'cat >../submitted'
    exits 0 mpilimits run tags --nodes 3 --out out --submit
    says '^#BSUB -n 126$' submitted
    says '^#BSUB -R "span\[ptile=42\]"$' submitted
    same "$(ask lsf nodes-in -q x -n 168)" 4
}

test_flux_names_hosts_and_cancels_a_stopped_job() {
    stand_in flux 'echo "$*" >>asked
        case "$1 $2" in
        hostlist*) echo "n[1-3]" ;;
        "job timeleft") echo 600 ;;
        submit*) echo f17 ;;
        cancel*) touch cancelled ;;
        "job attach") until [ -e cancelled ]; do sleep 0.05; done; exit 143 ;;
        esac'
    FLUX_URI=local:///x exits 0 mpilimits run tags --nodes 2 --dry-run --launch-lines
    says 'flux-run .*/flux --nodes=2 --tasks-per-node=2 .*--requires=host:n1,n2'
    "$ROOT/scripts/launchers/flux-run" flux --nodes=2 program &
    eventually grep -q 'job attach f17' asked
    kill $!
    exits 143 wait $!
    says '^cancel f17$' asked
}

test_only_the_schedulers_word_ends_an_allocation() {
    export SLURM_JOB_ID=1 PBS_JOBID=1 LSB_JOBID=1
    while IFS='|' read -r ended scheduler program answer; do
        stand_in "$program" "$answer"
        exits "$ended" ask "$scheduler" ended
    done <<'END'
1|slurm|squeue|echo RUNNING
1|slurm|squeue|echo SUSPENDED
1|slurm|squeue|echo "slurm_load_jobs error: Socket timed out on send/recv operation" >&2; exit 1
1|slurm|squeue|exit 0
0|slurm|squeue|echo COMPLETING
0|slurm|squeue|echo TIMEOUT
0|slurm|squeue|echo "slurm_load_jobs error: Invalid job id specified" >&2; exit 1
1|pbs|qstat|echo "    job_state = R"
1|pbs|qstat|echo "qstat: cannot connect to server" >&2; exit 1
0|pbs|qstat|echo "qstat: Unknown Job Id 1" >&2; exit 153
1|lsf|bjobs|echo RUN
1|lsf|bjobs|echo "LSF is down. Please wait ..." >&2; exit 255
0|lsf|bjobs|echo EXIT
1|flux|flux|exit 1
0|flux|flux|echo 0
END
}

test_slurm_needs_no_controller_for_nodes_and_time() {
    stand_in squeue 'echo 1-02:03:04'
    export SLURM_JOB_ID=1 SLURM_JOB_NODELIST='a[01-02],b' SLURM_JOB_CPUS_PER_NODE='72(x2),36'
    same "$(ask slurm seconds-left)" 93784
    stand_in squeue 'exit 1'
    exits 0 mpilimits run tags --nodes all --ppn cores --dry-run --launch-lines
    says ' --nodes=3 --ntasks=108 '
    (($(SLURM_JOB_END_TIME=$(($(date +%s) + 9000)) ask slurm seconds-left) > 8000))
}

test_a_site_adds_its_own() {
    export XDG_CONFIG_DIRS=$PWD/etc
    mkdir -p etc/mpilimits/schedulers
    # The example in the docs.
    sed -n '/^#!\/bin\/bash/,/^esac/p' "$ROOT/docs/schedulers.md" >etc/mpilimits/schedulers/grid-engine
    echo 'not executable' >etc/mpilimits/schedulers/notes
    chmod +x etc/mpilimits/schedulers/grid-engine
    printf '%s 6 all.q UNDEFINED\n' a b c >pe_hostfile
    PE_HOSTFILE=$PWD/pe_hostfile exits 0 mpilimits run tags --nodes all --ppn cores --dry-run --launch-lines
    says ' -n 18 -ppn 6 '
    says 'schedulers/notes is left out'
}
