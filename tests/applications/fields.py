"""Each rank writes its rows of one HDF5 dataset."""
import h5py
import numpy
from mpi4py import MPI

world = MPI.COMM_WORLD
with h5py.File("fields.h5", "w", driver="mpio", comm=world) as file:
    rows = file.create_dataset("rows", (world.size, 100000), "f8", track_times=False)
    rows[world.rank] = numpy.arange(100000) * (world.rank + 1)  # WRITE
