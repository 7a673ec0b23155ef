libsrcirls_libsrcirls_la_SOURCES += \
	%D%/appearance.c %D%/appearance.h \
	%D%/comparison.c %D%/comparison.h \
	%D%/cut-offs.h \
	%D%/evidence.c %D%/evidence.h \
	%D%/grouping.c %D%/grouping.h \
	%D%/joining.c %D%/joining.h \
	%D%/observer.c %D%/observer.h \
	%D%/replay.c %D%/replay.h \
	%D%/schedule.c %D%/schedule.h \
	%D%/spans.c %D%/spans.h \
	%D%/strangers.c %D%/strangers.h \
	%D%/trace.c %D%/trace.h \
	%D%/voting.c %D%/voting.h

check_PROGRAMS += tests/unit/evidence tests/unit/joining tests/unit/observer \
	tests/unit/schedule tests/unit/strangers
BATS_TESTS += tests/cli/appearances.bats
dist_doc_DATA += docs/why-not-named.md
