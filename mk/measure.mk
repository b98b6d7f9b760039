# The measurements that the docs quote. Each installs the conda-forge MPIs that it needs.
.PHONY: perf matrix validate

perf: $(DRIVER) ## speed beside IMB, OSU, bare calls and memcpy; takes PARTS, TURNS and OSU
	@scripts/isolated tests/perf/run $(DRIVER) $(PARTS)

matrix: $(DRIVER) ## the quick plan on 13 MPIs, into results/reference
	@scripts/matrix $(DRIVER) "$${OUT:-results/matrix-$$(date +%Y%m%d-%H%M%S)}" $(ARGS)

validate: $(DRIVER) ## predictions against held-out runs
	@scripts/isolated tests/perf/validate-predictions $(DRIVER)
