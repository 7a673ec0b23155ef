libsrcirls_libsrcirls_la_SOURCES += \
	%D%/snapshot-folder.c %D%/snapshot-folder.h \
	%D%/snapshots.c %D%/snapshots.h \
	%D%/strangers.c %D%/strangers.h

check_PROGRAMS += tests/unit/snapshots tests/unit/strangers
EXTRA_DIST += tests/unit/visitors.h
