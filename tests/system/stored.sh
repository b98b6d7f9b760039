#!/bin/bash
# The run that the first release stored. Its gatherv series have gained the parameter `root` since.
STORED=$ROOT/tests/fixtures/format-1

test_format_1_opens() {
    cp -r "$STORED" out
    exits 0 mpilimits report out --no-plots
    for file in thresholds points; do
        names=$(head -1 "$STORED/$file.csv" | tr , ' ')
        same "$(columns "out/$file.csv" "$names" | grep -v -e -finalize)" \
            "$(columns "$STORED/$file.csv" "$names" | grep -v -e -finalize)"
    done
    same "$(limits series status last_ok first_fail | grep -e -finalize)" "gatherv-5c3beee070-finalize flaky  
connect-c5fa91b9ad-finalize flaky  "
    says 'MPI_Finalize hung in 2 of 3 launches' out/thresholds.csv
}

test_format_1_resumes_and_compares() {
    need_mpich_4_0
    need_emulation
    exits 0 mpilimits list gatherv
    says '^root '
    cp -r "$STORED" old
    mkdir out
    # As if cut off after its third launch; and the MPI's file has another date on each machine.
    sed 's/"fingerprint":"[^"]*",//; /"type":"launch".*"id":3,/q' "$STORED/journal.jsonl" >out/journal.jsonl
    # As a stock plan might, it has gained a series, which the stored run does without.
    sed 's/^\[gatherv\]/[tags]\n&/' "$STORED.ini" >plan.ini
    run --plan plan.ini
    says 'without the 1 series'
    same "$(limits series params status last_ok first_fail | grep -v -e -finalize)" \
        "$(columns "$STORED/thresholds.csv" series params status last_ok first_fail | grep -v -e -finalize)"
    exits 0 mpilimits compare old out
    says 'ompared 7 of 7'
}
