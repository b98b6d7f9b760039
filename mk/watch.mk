# `watch` on real applications. Both need Debian's lammps; the tests also hpcc, mpgrafic,
# python3-mpi4py and python3-h5py-mpi.
.PHONY: test-applications perf-watch

test-applications: $(DRIVER) ## watch and predict on real programs, and in every language
	@tests/run $(DRIVER) $(wildcard tests/applications/*.sh)

perf-watch: $(DRIVER) ## what watching costs a tiny call, and LAMMPS
	@scripts/isolated tests/perf/watch-cost $(DRIVER)
