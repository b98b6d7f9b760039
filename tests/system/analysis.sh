#!/bin/bash
# compare, predict, report and repro on runs that were really made.
# shellcheck disable=SC2154

# with_fault FOLDER FAULT FROM [OPTION...]
with_fault() {
    [ -e faults.so ] || shim faults
    exits 0 mpilimits run gatherv --to 4096 "$shim" --env "FAULT=$2" --env "FAULT_FROM=$3" --out "$1" --no-plots "${@:4}"
}

# changes STATUS KIND OLD NEW [OPTION...]
changes() {
    exits "$1" mpilimits compare "${@:3}" --csv changes.csv
    same "$(columns changes.csv aspect change | sed -n 's/^limit //p' | xargs)" "$2"
}

test_compare_tells_every_kind_of_change() {
    with_fault healthy none 1
    with_fault low error 100
    with_fault high error 1000
    with_fault silent byte 1000
    with_fault short none 1 --to 512
    with_fault coarse error 1000 --resolution 20%
    changes 0 same high high
    changes 0 same high coarse
    changes 1 lowered high low
    changes 0 raised low high
    changes 1 new healthy high
    changes 0 gone high healthy
    changes 1 worse high silent
    changes 0 same silent high
    changes 3 missing high short
    says 'compared 0 of 1'
    changes 3 missing healthy short
    changes 0 note short high
}

test_compare_formats_and_accepted_regressions() {
    with_fault old error 1000
    with_fault new error 100
    exits 1 mpilimits compare old new --junit junit.xml --markdown changes.md
    says 'failures="1"' junit.xml
    says '<failure message="lowered: limit 999 / 1,000' junit.xml
    says '^\| lowered \| gatherv' changes.md
    printf '# known\r\nGatherv*: worse\r\n' >known
    exits 1 mpilimits compare old new --accept known
    columns old/thresholds.csv series >known
    exits 0 mpilimits compare old new --accept known --junit junit.xml
    says '<skipped' junit.xml
    same "$(grep -c '</testsuites>' junit.xml)" 1
    exits 3 mpilimits compare old old --tolerance 10%
    says 'run with --rounds'
    exits 2 mpilimits compare old:absent new
    exits 2 mpilimits compare old nowhere
}

test_mpis_take_turns() {
    run tags --to 4 --mpi "a=$(mpich_cc)" --mpi "b=$(mpich_cc)" --rounds 3
    same "$(columns out/points.csv launch mpi | sort -nu | cut -d' ' -f2 | xargs)" "a b b a a b"
    exits 2 mpilimits predict out --nodes 2 --ppn 2
    says 'choose one with --mpi'
}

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
    same "$(forecast 'queue pairs a node' 'verdict need safe_nodes' --nodes 17 --ppn 128 --queue-pairs 262000)" "will fail 262144 16"
}

test_windows_fit_only_near_the_measured_ranks() {
    need_mpich_4_0
    run rma-windows communicators
    same "$(forecast windows 'verdict basis' out --nodes 1 --ppn 2 --windows 1000)" "fits measured"
    same "$(forecast windows 'verdict basis' out --nodes 4 --ppn 2 --windows 1000)" "fits extrapolated"
    same "$(forecast windows verdict out --nodes 5 --ppn 2 --windows 1000)" unknown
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

test_report_and_plots() {
    need gnuplot
    cp -r "$ROOT/tests/fixtures/format-1" out
    exits 0 mpilimits report out --nodes 64 --ppn 1 --windows 5000
    never_says gnuplot
    for plot in overview map gatherv rma-windows io-read connect; do
        says '</svg>' "out/plots/$plot.svg"
        same "$(head -c 4 "out/plots/$plot.png" | tail -c 3)" PNG
    done
    says 'crash at 1,073,741,824 \(1 GiB\)' out/plots/gatherv.svg
    same "$(grep -m1 '^> ' out/report.md | cut -c1-22)" "> **Silent corruption:"
    says 'The planned job will fail' out/report.html
    same "$(sed -n 's/^## //p' out/report.md | paste -sd,)" \
        "What breaks first,Thresholds,Plots,Cliffs in speed,Capacity,What was not tested,How to repeat the run"
    never_says '(src|href)="[^d]' out/report.html
    mkdir -p by-hand/plots
    cp out/*.csv by-hand
    (cd by-hand && GNUPLOT_LIB=$ROOT/plots gnuplot all.gp)
    cmp by-hand/plots/map.svg out/plots/map.svg
}

test_report_in_a_browser() {
    need gnuplot chromium
    cp -r "$ROOT/tests/fixtures/format-1" out
    exits 0 mpilimits report out
    # The page allows no script, so a copy gets one that measures it.
    sed '/Content-Security-Policy/d; s|</body>|<script>onload = () => document.title = "wide:" + (document.documentElement.scrollWidth > innerWidth) + " images:" + [...document.images].filter(i => i.naturalWidth).length + "/" + document.images.length</script>&|' \
        out/report.html >probed.html
    flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync "--user-data-dir=$PWD/profile")
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    count=$(find out/plots -name '*.svg' | wc -l)
    for width in 500 1400; do
        exits 0 chromium "${flags[@]}" "--window-size=$width,900" --dump-dom "file://$PWD/probed.html"
        says "<title>wide:false images:$count/$count</title>"
    done
}

test_repro_needs_only_mpicc() {
    run tags gatherv --set fill=sparse --set addressing=bytes,large
    exits 2 mpilimits repro out "$(limits series | tail -1)"
    says 'has not failed'
    exits 0 mpilimits repro out gatherv --out 'bug report'
    says 'MPICH Version' 'bug report/README.md'
    rm -r out
    exits 0 './bug report/run.sh'
    says '^== 2147483647: passed'
    says '^== 2147483648: FAILED'
}
