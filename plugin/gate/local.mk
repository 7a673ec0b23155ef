plugin_libgstsrcirls_la_SOURCES += \
	%D%/activity.c %D%/activity.h \
	%D%/backlog.c %D%/backlog.h \
	%D%/gate.c %D%/gate.h \
	%D%/gstsrcirlsgate.c \
	%D%/headers.c %D%/headers.h
plugin_libgstsrcirls_la_LIBADD += $(CODECPARSERS_LIBS)

BATS_TESTS += tests/cli/gate.bats
EXTRA_DIST += tests/cli/gate.bash
