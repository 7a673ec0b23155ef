noinst_PROGRAMS += %D%/trials
%C%_trials_LDADD = $(TOOL_LIBS)
EXTRA_DIST += %D%/run %D%/benchmark.py %D%/plot.py %D%/protocols.py %D%/repeats.txt \
	docs/benchmarks/stranger-rates.svg
