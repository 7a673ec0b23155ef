noinst_PROGRAMS += %D%/trials
%C%_trials_SOURCES = %D%/trials.c %D%/conditions.c %D%/conditions.h
%C%_trials_LDADD = $(TOOL_LIBS)
EXTRA_DIST += %D%/run %D%/benchmark.py %D%/plot.py %D%/protocols.py %D%/repeats.txt %D%/clips.py \
	docs/benchmarks/stranger-rates.svg
