#!/bin/bash
# Whatever happens to the driver, its folder or its launcher, nothing stored is lost or mixed.
# shellcheck disable=SC2016,SC2154

test_fifty_kills() {
    shim faults
    command=("$MPILIMITS" run gatherv rma-windows --set "datatype=char,int,float,double,complex,vector,struct"
        --set "call=blocking" --set "shares=even" --set "flavor=create,allocate" --to 4096 "$shim"
        --env FAULT=segfault --env FAULT_FROM=3001 --no-plots)
    exits 0 "${command[@]}" --out unbroken
    RANDOM=8 kills=0 kept=""
    while ((kills < 50)); do
        "${command[@]}" --out out >/dev/null 2>&1 &
        sleep "0.$(printf %03d $((RANDOM % 400)))"
        kill -KILL $! 2>/dev/null || true
        if wait $! 2>/dev/null; then
            same "$(limits series status last_ok first_fail outcome)" "$(columns unbroken/thresholds.csv series status last_ok first_fail outcome)"
            rm -r out
            kept=""
            continue
        fi
        kills=$((kills + 1))
        now=$(grep -s '}$' out/journal.jsonl || true)
        [[ $now == "$kept"* ]] || die "the journal lost a line after kill $kills"
        kept=$now
    done
    exits 0 "${command[@]}" --out out
    same "$(limits series status last_ok first_fail outcome)" "$(columns unbroken/thresholds.csv series status last_ok first_fail outcome)"
    eventually no_ranks
    ! ls /dev/shm/mpilimits-* 2>/dev/null || die "notes are left in /dev/shm"
}

test_signals_stop_it_with_the_csv_written() {
    for signal in INT TERM; do
        start_held_run
        kill "-$signal" $!
        exits 3 wait $!
        same "$(limits status)" none
        says 'stopped early' out/thresholds.csv
        no_ranks
        rm hold
        exits 0 "${held[@]}"
        same "$(limits status last_ok)" "none 64"
        rm -r out
    done
}

test_budget_covers_every_series_coarsely_first() {
    shim faults
    command=(gatherv --set "datatype=char,int" --to 1MiB "$shim" --env FAULT=hang --env FAULT_FROM=100001 --timeout 1s)
    run tags --to 2 && rm -r out # builds the probe program
    exits 3 mpilimits run "${command[@]}" --out out --no-plots --budget 4s
    same "$(limits status)" "bracketed
bracketed"
    run "${command[@]}"
    same "$(limits)" "limit 100000 100001 hang
limit 100000 100004 hang"
}

test_budget_gives_each_series_a_slice() {
    shim faults
    printf '%s\n' '[rma-windows]' '[tags]' 'to = 8' '[communicators]' 'to = 8' >plan.ini
    command=("$MPILIMITS" run --plan plan.ini "$shim" --env FAULT=slow-windows --out out --no-plots)
    run tags --to 2 && rm -r out # builds the probe program
    exits 3 "${command[@]}" --budget 4s
    same "$(limits status | xargs)" "none none none"
    reached=$(limits last_ok | head -1)
    # Too short to count that far again, so it launches nothing.
    launches=$(limits launches)
    exits 3 "${command[@]}" --budget 900ms
    same "$(limits launches)" "$launches"
    same "$(limits last_ok | head -1)" "$reached"
}

test_finished_run_launches_nothing_again() {
    run tags
    cp out/points.csv before.csv
    run tags
    cmp before.csv out/points.csv
}

test_torn_last_line() {
    run tags
    expected=$(limits)
    truncate -s -25 out/journal.jsonl
    exits 0 mpilimits report out --no-plots
    run tags
    same "$(limits)" "$expected"
    never_says '[^}]$' out/journal.jsonl
}

# refused STATUS MESSAGE COMMAND...: and the journal stays as it is.
refused() {
    cp out/journal.jsonl before.jsonl
    exits "$1" "${@:3}"
    says "$2"
    cmp before.jsonl out/journal.jsonl
}

test_other_plan_rebuilt_mpi_newer_format_and_damage_are_refused() {
    run tags --to 8
    refused 2 'another plan.*mpilimits run .*tags --to 8' mpilimits run tags --to 16 --out out
    refused 2 'another plan' mpilimits run tags --to 8 --env A=1 --out out
    cp out/journal.jsonl good.jsonl
    sed -i 's/"fingerprint":"./"fingerprint":"x/' out/journal.jsonl
    refused 2 'rebuilt or replaced' mpilimits run tags --to 8 --out out
    sed '1s/"format":1/"format":2/' good.jsonl >out/journal.jsonl
    refused 2 'format 2.*newer release' mpilimits run tags --to 8 --out out
    refused 2 'format 2' mpilimits report out
    sed '5s/^./!/' good.jsonl >out/journal.jsonl
    refused 2 'journal.jsonl:5: the line is damaged' mpilimits run tags --to 8 --out out
}

test_files_that_are_not_ours_stay() {
    mkdir out scratch
    echo mine >out/points.csv
    exits 2 mpilimits run tags --out out
    says 'points.csv is not from mpilimits'
    mv out/points.csv out/journal.jsonl
    refused 2 'not a journal' mpilimits run tags --out out
    mv out/journal.jsonl out/notes.txt
    echo mine >scratch/mpilimits.data
    run io-write --to 4MiB --scratch scratch
    same "$(cat out/notes.txt scratch/*)" "mine
mine"
    same "$(ls -A scratch)" mpilimits.data
}

# in_small_disk OPTIONS COMMAND: with a tmpfs on ./disk.
in_small_disk() {
    need_emulation
    mkdir -p disk
    unshare -Urm bash -c "set -eu; mount -t tmpfs -o $1 tmpfs disk; . \"\$ROOT/tests/lib.sh\"; $2"
}

test_read_only_folder() {
    in_small_disk ro 'exits 3 mpilimits run tags --out disk/out; says "Read-only file system"'
}

test_full_disk_then_resume() {
    in_small_disk size=16m '
        command=(mpilimits run gatherv --set datatype=char,int,float,double,complex,vector,struct --to 1MiB --out disk/out --no-plots)
        "${command[@]}" >log 2>&1 &
        eventually grep -qs point disk/out/journal.jsonl
        cat /dev/zero >disk/filler 2>/dev/null || true
        exits 3 wait $!
        says "No space left on device" log
        rm disk/filler
        exits 0 "${command[@]}"
        same "$(columns disk/out/thresholds.csv status | sort -u)" none'
}

test_full_scratch_is_no_threshold() {
    in_small_disk size=8m '
        run io-read io-write --ppn 1 --to 64MiB --scratch disk --max-disk 1GiB
        same "$(limits status | sort -u)" none
        prints_nothing ls -A disk'
}

test_memory_cap_is_no_threshold() {
    run gatherv --max-memory 100MiB
    same "$(limits status last_ok)" "none $(columns out/points.csv x | tail -1)"
    (($(limits last_ok) > 20000000)) || die "the most that the cap allows was not tried"
    says 'memory cap of 100 MiB' out/thresholds.csv
}

launcher() {
    printf '#!/bin/bash\n%s\n' "$1" >launcher
    chmod +x launcher
    mpiexec=$(mpich_cc | sed 's/mpicc/mpiexec/')
}

test_launcher_that_ignores_sigterm() {
    shim faults
    launcher 'trap "" TERM USR1; "$@" & while :; do sleep 1; done'
    run gatherv --to 1 "$shim" --env FAULT=hang --timeout 1s --launcher "./launcher $mpiexec -n {ranks}"
    same "$(limits)" "broken  1 hang"
    no_ranks
}

test_launcher_that_prints_gigabytes() {
    launcher 'head -c 1G /dev/zero; head -c 1M /dev/urandom; "$@"; exit 0'
    run tags --launcher "./launcher $mpiexec -n {ranks}"
    same "$(limits status outcome)" "limit error"
    (($(du -sk out/logs | cut -f1) < 1024)) || die "the logs are large"
}

test_wrong_launcher_is_no_threshold() {
    launcher '"$@" & "$@"; wait'
    exits 3 mpilimits run tags --out out --no-plots --launcher './launcher env N={ranks}'
    same "$(limits status)" not-run
    says 'has 1 rank\(s\), not 2'
}

