plugin_libgstsrcirls_la_SOURCES += \
	%D%/activity.c %D%/activity.h \
	%D%/backlog.c %D%/backlog.h \
	%D%/gate.c %D%/gate.h \
	%D%/gstsrcirlsgate.c \
	%D%/headers.c %D%/headers.h
plugin_libgstsrcirls_la_LIBADD += $(CODECPARSERS_LIBS)

BATS_TESTS += tests/cli/gate.bats tests/cli/gate-visits.bats
EXTRA_DIST += tests/cli/gate.bash

check_PROGRAMS += tests/unit/element-gate
tests_unit_element_gate_LDADD = $(LDADD) $(HARNESS_LIBS)

EXTRA_DIST += bench/gate/run bench/gate/savings.py bench/gate/scenes.py docs/benchmarks/gate.md
dist_doc_DATA += docs/gate.md
