#!/bin/bash
# `repro` on every kind of row, from hand-made journals.

# journal TRIAL...: a run of one gatherv series. Each "X OUTCOME [MEMBERS]" is a launch of its own.
journal() {
    rm -rf out
    mkdir out
    head -5 "$ROOT/tests/fixtures/format-1/journal.jsonl" >out/journal.jsonl
    local launch=0 x outcome more
    for trial; do
        read -r x outcome more <<<"$trial"
        printf '{"type":"point","series":0,"launch":%d,"x":%d,"outcome":"%s","role":"alone","repeats":20,%s}\n' \
            $((++launch)) "$x" "$outcome" "${more:-\"phase\":\"operation\"}"
        printf '{"type":"launch","series":0,"id":%d,"x":%d,"role":"alone","ending":"%s"}\n' \
            $launch "$x" "$([ "$outcome" = ok ] && echo finished || echo failed)"
    done >>out/journal.jsonl
}

# reproduces SERIES TITLE POINTS
reproduces() {
    rm -rf report
    exits 0 mpilimits repro out "$1" --out report
    says "^# .*$2" report/README.md
    same "$(sed -n "s/^point '.*' \([0-9]*\) 1 3 .*/\1/p" report/run.sh | xargs)" "$3"
}

id=gatherv-56fbc461d0
finalize='"phase":"finalize"'

test_a_finalize_row_runs_the_point_before_it() {
    journal '4294967296 ok' "4294967296 hang $finalize"
    reproduces $id-finalize 'hang in MPI.?_Finalize' 4294967296
    reproduces gatherv 'hang in MPI.?_Finalize' 4294967296
    says 'many times' report/README.md
}

test_a_transient_row_runs_its_point() {
    local passes=()
    for _ in $(seq 12); do passes+=('300000000 ok'); done
    journal '300000000 crash' "${passes[@]}" '4294967296 ok'
    reproduces $id-transient 'transient crash' 300000000
    says 'many times' report/README.md
}

test_a_threshold_comes_before_the_other_rows() {
    journal '299999999 ok' "299999999 hang $finalize" '300000000 error' '300000000 error'
    reproduces gatherv '299,999,999 / 300,000,000' '299999999 300000000'
    reproduces $id-fin 'hang in MPI.?_Finalize' 299999999
}
