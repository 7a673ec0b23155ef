noinst_PROGRAMS += %D%/time-networks
EXTRA_DIST += %D%/run docs/benchmarks/networks.md \
	bench/memory/memory.py bench/memory/run docs/benchmarks/memory.md
