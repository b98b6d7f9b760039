#!/bin/bash
# predict on runs that were really made.

forecast() {
    mpilimits predict "${@:3}" --csv >forecast.csv || true
    columns forecast.csv limit "$2" | sed -n "s/^$1 //p"
}

test_gatherv_limit_predicted_for_other_rank_counts() {
    exits 0 mpilimits run gatherv --ppn 3 --set fill=sparse --set datatype=float --out three --no-plots
    row="gather of float, addressing=elements"
    same "$(forecast "$row" basis three --nodes 1 --ppn 3)" measured
    for ranks in 6 12; do
        rm -rf out
        run gatherv --ppn $ranks --set fill=sparse --set datatype=float --from 256MiB --samples 1
        same "$(forecast "$row" 'basis last_ok first_fail' three --nodes 1 --ppn $ranks)" "derived $(limits last_ok first_fail)"
    done
}

test_field_needs_no_run() {
    field=(--nodes 18 --ppn 128 --field 3300x3300x50 --datatype float)
    exits 1 mpilimits predict "${field[@]}" --addressing bytes
    says 'will fail +gather'
    exits 0 mpilimits predict "${field[@]}" --addressing elements
    says 'fits +gather'
    printf '\xef\xbb\xbf[Job]\r\nNodes = 18\r\nppn: 128 ; full\r\nfield = 3300 x 3300 x 50\r\nAddressing = Bytes\r\nread_bytes = 2 GiB\r\n' >job.ini
    exits 1 mpilimits predict --workload job.ini
    says 'Measure it: mpilimits run io-read'
    exits 0 mpilimits predict --workload job.ini --addressing large
    echo 'windws = 4' >job.ini
    exits 2 mpilimits predict --workload job.ini
    says "job.ini:1: .*did you mean 'windows'"
    same "$(forecast 'queue pairs a node' 'verdict need safe_nodes' --nodes 17 --ppn 128 --queue-pairs 262000)" "will fail 278657 15"
}

test_windows_fit_only_near_the_measured_ranks() {
    need_mpich_4_0
    run rma-windows communicators
    same "$(forecast windows 'verdict basis' out --nodes 1 --ppn 2 --windows 1000)" "fits measured"
    same "$(forecast windows 'verdict basis' out --nodes 1 --ppn 8 --windows 1000)" "fits extrapolated"
    same "$(forecast windows verdict out --nodes 1 --ppn 9 --windows 1000)" unknown
    says 'No limit seen up to 2 ranks' forecast.csv
    same "$(forecast windows verdict out --nodes 1 --ppn 2 --windows 2000)" "at risk"
    exits 1 mpilimits predict out --nodes 512 --ppn 2 --windows 3000
    exits 1 mpilimits predict out --nodes 1 --ppn 2 --windows 1200 --communicators 1200
    says 'will fail +windows and communicators together'
}

test_descriptor_range_and_no_times_from_emulated_nodes() {
    cp -r "$ROOT/tests/fixtures/format-1" out
    read -r safe failing < <(forecast 'descriptors a rank' 'safe_nodes failing_nodes' out --nodes 16 --ppn 1 --rlimit nofile=64)
    ((safe >= 15 && safe < failing)) || die "$safe, $failing"
    same "$(forecast 'descriptors a rank' verdict out --nodes "$failing" --ppn 1 --rlimit nofile=64)" "will fail"
    same "$(forecast 'set-up time' 'verdict need' out --nodes 16 --ppn 1)" "unknown "
}
