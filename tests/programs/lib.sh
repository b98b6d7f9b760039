#!/bin/bash
# For the tests that watch the programs in this folder.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
# With its cache, UCX aborts MPICH's MPI_Finalize if a window is still alive.
export UCX_RCACHE_ENABLE=n UCX_LOG_LEVEL=error
PROGRAMS=$ROOT/tests/programs

# build_model LANGUAGE MPI: sets $source, and $model to the command that runs it.
# shellcheck disable=SC2034
build_model() {
    need "mpiexec.$2"
    source=model.F90 model=(./model)
    case $1 in
    c) source=model.c && "mpicc.$2" -g -O2 "$PROGRAMS/$source" -o model ;;
    c++) source=model.c && "mpicxx.$2" -g -O2 -x c++ "$PROGRAMS/$source" -o model ;;
    mpif.h) "mpif90.$2" -g -O2 -w -fallow-argument-mismatch "$PROGRAMS/$source" -o model ;;
    module) "mpif90.$2" -g -O2 -DMODULE "$PROGRAMS/$source" -o model ;;
    f08) "mpif90.$2" -g -O2 -DF08 "$PROGRAMS/$source" -o model ;;
    python)
        /usr/bin/python3 -c 'import mpi4py' || skip "needs Debian's python3-mpi4py"
        source=model.py model=(/usr/bin/python3 "$PROGRAMS/$source")
        ;;
    esac
    truncate -s 3G input
}

# line_of MARK: the call site that a comment in $source marks.
line_of() { echo "$source:$(grep -n " $1\$" "$PROGRAMS/$source" | cut -d: -f1)"; }

# peak FOLDER CALL_SITE CALL QUANTITY
peak() { columns "$1/calls.csv" call_site call quantity peak | sed -n "s/^$2 $3 $4 //p"; }

# predicted LIMIT COLUMNS OPTION...: of the row whose limit matches.
predicted() {
    mpilimits predict "${@:3}" --csv >forecast.csv || true
    columns forecast.csv limit "$2" | sed -n "s/^$1 //p"
}

# watch_model FOLDER MPI RANKS FAULTS SIZE STEPS
watch_model() {
    exits 0 mpilimits watch --out "$1" --size "$5" --steps "$6" -- "mpiexec.$2" -n "$3" "${model[@]}" "${@:4}"
    says 'model done'
}

# fails_near MPI RANKS FAULT SIZE STEPS: it passes 1% below, and fails 1% above. 0 is not varied.
fails_near() {
    exits 0 "mpiexec.$1" -n "$2" "${model[@]}" "$3" $(($4 * 99 / 100)) $(($5 * 99 / 100))
    "mpiexec.$1" -n "$2" "${model[@]}" "$3" $(($4 * 101 / 100)) $(($5 * 101 / 100)) >output 2>&1 || true
    never_says 'model done'
}

# foresees LANGUAGE MPI FAULT...: from runs at under 1% of it, each fault's line and size.
foresees() {
    local mpi=$2 fault size steps runs=(--watched a --watched b --watched c)
    build_model "$1" "$mpi"
    rm -rf a b c limits
    watch_model a "$mpi" 2 gather,leak,read 1000000 30
    watch_model b "$mpi" 2 gather,leak,read 2000000 30
    watch_model c "$mpi" 2 gather,leak,read 2000000 60
    for fault in "${@:3}"; do
        size=0 steps=0
        case $fault in
        gather) size=$(predicted "$(line_of GATHER), MPI_Gatherv: displacement" failing_size "${runs[@]}") ;;
        read) size=$(predicted "$(line_of READ), MPI_File_read_at: count" failing_size "${runs[@]}") ;;
        leak)
            exits 0 mpilimits run "${runs[@]}" --size 2e6 --steps 1e6 --resolution 0.5% --out limits --no-plots
            steps=$(predicted "$(line_of LEAK), MPI_Win_create: windows" failing_steps limits "${runs[@]}")
            ;;
        esac
        echo "$1 on $mpi: $fault is foreseen at size $size, step $steps"
        ((${size:-0} + ${steps:-0} > 0))
        fails_near "$mpi" 2 "$fault" "$size" "$steps"
    done
}

# no_alarm LANGUAGE MPI: the corrected model, at a scale where all three faults would strike.
no_alarm() {
    build_model "$1" "$2"
    rm -rf d e
    watch_model d "$2" 2 gather,leak,read,fixed 1000000 30
    watch_model e "$2" 2 gather,leak,read,fixed 2000000 30
    exits 0 mpilimits predict --watched d --watched e --size 1.5e9 --steps 1e6
    says "fits +$(line_of GATHER), MPI_Gatherv: displacement"
    never_says 'will fail|at risk|leaks'
}
