#!/bin/bash
# The three faults in every language, foreseen from small runs and then really met. The leak is
# left out on Open MPI, which takes minutes to run out of windows.
# shellcheck source=tests/programs/lib.sh
. "$ROOT/tests/programs/lib.sh"

on_both() {
    foresees "$1" mpich gather leak read
    no_alarm "$1" mpich
    foresees "$1" openmpi gather read
    no_alarm "$1" openmpi
}

test_c() { on_both c; }
test_cxx() { on_both c++; }
test_mpif_h() { on_both mpif.h; }
test_use_mpi() { on_both module; }
test_mpi_f08() { on_both f08; }

test_mpi4py() {
    foresees python openmpi gather read
    no_alarm python openmpi
}
