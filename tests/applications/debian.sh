#!/bin/bash
# Debian's own programs, unchanged: watching changes none of their results.
# shellcheck source=tests/programs/lib.sh
. "$ROOT/tests/programs/lib.sh"
HERE=$ROOT/tests/applications

# bare_and_watched RANKS COMMAND...: in the folders bare and watched, with ./input as its input.
bare_and_watched() {
    mkdir -p bare watched
    touch input
    (cd bare && exits 0 mpiexec.openmpi -n "$@" <../input)
    (cd watched && exits 0 mpilimits watch --out job -- mpiexec.openmpi -n "$@" <../input)
    never_says 'not seen|unwatched|wrapped' watched/output
}

# melt FOLDER RANKS SIDE
melt() {
    exits 0 mpilimits watch --out "$1" --size $((4 * $3 ** 3)) -- mpiexec.openmpi -n "$2" \
        lmp -in "$HERE/melt.lammps" -var side "$3" -var steps 20 -log none
}

test_lammps() {
    need lmp
    bare_and_watched 2 lmp -in "$HERE/melt.lammps" -var side 10 -var steps 100
    same "$(sed -n '/^ *Step/,/^Loop/p' watched/log.lammps | sed '$d')" "$(sed -n '/^ *Step/,/^Loop/p' bare/log.lammps | sed '$d')"
    says 'MPI_Send,count,.*CommBrick::forward_comm' watched/job/calls.csv
}

test_lammps_at_eight_times_the_atoms_on_twice_the_ranks() {
    need lmp
    melt a 2 20 && melt b 4 20 && melt c 4 14 && melt large 8 40
    mpilimits predict --watched a --watched b --watched c --nodes 1 --ppn 8 --size 256000 --csv >foreseen.csv
    mpilimits predict --watched large --csv >real.csv
    for file in foreseen real; do
        columns $file.csv limit need | grep -E '(: [a-z_]+|^peers) [0-9]+$' | sed 's/ \([0-9]*\)$/|\1/' | sort -u >$file
    done
    join -t'|' -a2 foreseen real | awk -F'|' '
        { error = NF < 3 ? 1 : $2 / $3 - 1; worst = error * error > worst * worst ? error : worst }
        END { printf "%d peaks, the worst off by %+.1f%%\n", NR, 100 * worst; exit NR < 20 || worst * worst > 0.01 }'
}

test_hpcc() {
    need hpcc
    mkdir bare watched
    sed 's/^[0-9]* *Ns/200 Ns/; s/^[0-9]* *Ps/1 Ps/; s/^[0-9]* *Qs/2 Qs/' /usr/share/doc/hpcc/examples/_hpccinf.txt |
        tee bare/hpccinf.txt >watched/hpccinf.txt
    bare_and_watched 2 hpcc
    results='^(Success|MPIRandomAccess_Errors|PTRANS_residual|MPIFFT_maxErr|HPL_RnormI)='
    same "$(grep -E "$results" watched/hpccoutf.txt)" "$(grep -E "$results" bare/hpccoutf.txt)"
    says '^Success=1' watched/hpccoutf.txt
    says ',MPI_Alltoall,bytes,' watched/job/calls.csv
}

test_mpgrafic() {
    need mpgrafic
    cp /usr/share/doc/mpgrafic/examples/Input.stdin input
    bare_and_watched 2 mpgrafic --np=32
    for file in bare/ic_*; do cmp "$file" "watched/${file#bare/}"; done
    says '^mpgrafic\+0x[0-9a-f]+,MPI_' watched/job/calls.csv
    says '^libfftw_mpi.*,mpgrafic\+0x' watched/job/calls.csv
}

test_h5py() {
    /usr/bin/python3 -c 'import h5py' || skip "needs Debian's python3-h5py-mpi"
    bare_and_watched 2 /usr/bin/python3 "$HERE/fields.py"
    cmp bare/fields.h5 watched/fields.h5
    says "^libhdf5.*,MPI_File_write_at,bytes,800000,.*,fields.py:$(grep -n WRITE "$HERE/fields.py" | cut -d: -f1)\$" watched/job/calls.csv
}
