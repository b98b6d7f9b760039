"""model.c with mpi4py. Its sums wrap as those of NumPy's int32 do."""
import ctypes
import mmap
import sys

from mpi4py import MPI

SAMPLE = 64
world = MPI.COMM_WORLD
faults, cells, steps = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
fixed = "fixed" in faults


def int32(value):
    return ctypes.c_int32(value).value


def gather_field():
    unit, kind = (1, MPI.FLOAT) if fixed else (4, MPI.CHAR)
    share = cells // world.size
    starts = [int32(i * share * unit) for i in range(world.size)]
    field = mmap.mmap(-1, 4 * cells) if world.rank == 0 else None
    layout = field and [field, [SAMPLE * unit] * world.size, starts, kind]
    world.Gatherv([b"\1" * 4 * SAMPLE, kind], layout)  # GATHER
    if field and field[4 * (world.size - 1) * share] != 1:
        world.Abort(1)


def step_through():
    halo = bytearray(64)
    for step in range(1, steps + 1):
        world.Barrier()
        if step % 3 == 0:
            window = MPI.Win.Create(halo, comm=world)  # LEAK
            if fixed:
                window.Free()


def read_input():
    file = MPI.File.Open(MPI.COMM_SELF, "input")
    count, kind = (cells, MPI.DOUBLE) if fixed else (8 * cells, MPI.BYTE)
    file.Read_at(0, [mmap.mmap(-1, 8 * cells), count, kind])  # READ
    file.Close()


if "read" in faults and world.rank == 0:
    read_input()
if "leak" in faults:
    step_through()
if "gather" in faults:
    gather_field()
if world.rank == 0:
    print("model done")
