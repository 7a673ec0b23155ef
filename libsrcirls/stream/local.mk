libsrcirls_libsrcirls_la_SOURCES += \
	%D%/analyser.c %D%/analyser.h \
	%D%/events.c %D%/events.h \
	%D%/recruits.c %D%/recruits.h \
	%D%/settings.c %D%/settings.h \
	%D%/snapshot-folder.c %D%/snapshot-folder.h \
	%D%/snapshots.c %D%/snapshots.h \
	%D%/state.c %D%/state.h

check_PROGRAMS += tests/unit/events tests/unit/snapshots
EXTRA_DIST += tests/unit/visitors.h
