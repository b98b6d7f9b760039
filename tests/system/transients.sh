#!/bin/bash
# One failure is not a threshold.
# shellcheck disable=SC2016,SC2154

# glitchy KIND AT ARGUMENT...
glitchy() {
    shim faults
    run "${@:3}" "$shim" --env "GLITCH=$1" --env "GLITCH_AT=$2" --env "GLITCH_FILE=$PWD/struck"
}

test_crash_once_then_a_real_limit() {
    glitchy segfault 64 gatherv --to 16MiB --env FAULT=byte --env FAULT_FROM=262144
    same "$(limits)" "limit 262143 262144 wrong
transient  64 crash"
}

test_count_with_a_glitch() {
    glitchy window 37 rma-windows --to 400 --env FAULT=windows --env FAULT_FROM=301
    same "$(limits)" "limit 300 301 error
transient  37 crash"
}

test_init_fails_once() {
    glitchy init 0 gatherv --to 64
    same "$(limits status last_ok phase)" "none 64 
transient  init"
}

test_init_fails_once_on_a_larger_layout() {
    shim faults
    # The glitch is disarmed until the first layout has passed.
    printf '#!/bin/sh\n[ "$3" != 3 ] || [ -e armed ] || { touch armed; rm struck; }\nexec "$@"\n' >launcher
    chmod +x launcher
    touch struck
    glitchy init 0 connect --set grow=ppn --to 3 --launcher "./launcher $(mpich_cc | sed 's/mpicc/mpiexec/') -n {ranks}"
    same "$(limits status last_ok first_fail phase)" "none 3  
transient  3 init"
}

test_leaked_state_is_no_limit() {
    shim faults
    run gatherv --to 1024 --samples 2 "$shim" --env FAULT=error --env FAULT_AFTER=25
    same "$(limits status last_ok | sort -u)" "none 1024
transient "
}

test_wrong_data_seen_once_fails_the_gate() {
    shim faults
    exits 1 mpilimits run gatherv --to 128 --require 128 --out out --no-plots "$shim" --env GLITCH=byte \
        --env GLITCH_AT=64 --env "GLITCH_FILE=$PWD/struck"
    same "$(limits)" "none 128  
transient  64 wrong"
}
