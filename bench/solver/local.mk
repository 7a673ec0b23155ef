noinst_PROGRAMS += %D%/classify %D%/project
%C%_classify_LDADD = $(TOOL_LIBS)
%C%_project_LDADD = $(TOOL_LIBS)
%C%_project_LDFLAGS = -Wl,--no-as-needed

EXTRA_DIST += %D%/run %D%/requirements.txt %D%/benchmark.py %D%/contenders.py %D%/ours.py
EXTRA_DIST += docs/benchmarks/solver.md
