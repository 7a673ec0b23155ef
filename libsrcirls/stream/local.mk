libsrcirls_libsrcirls_la_SOURCES += \
	%D%/analyser.c %D%/analyser.h \
	%D%/demand.c %D%/demand.h \
	%D%/events.c %D%/events.h \
	%D%/frame-copy.c %D%/frame-copy.h \
	%D%/frame.c %D%/frame.h \
	%D%/lag.c %D%/lag.h \
	%D%/live.c %D%/live.h \
	%D%/motion.c %D%/motion.h \
	%D%/orientation.c %D%/orientation.h \
	%D%/overload.c %D%/overload.h \
	%D%/patch.c %D%/patch.h \
	%D%/scenery.c %D%/scenery.h \
	%D%/result.c %D%/result.h \
	%D%/scheduler.c %D%/scheduler.h \
	%D%/search.c %D%/search.h \
	%D%/settings.c %D%/settings.h \
	%D%/state.c %D%/state.h \
	%D%/track.c %D%/track.h %D%/track-private.h \
	%D%/tracker.c %D%/tracker.h

check_PROGRAMS += tests/unit/events tests/unit/track tests/unit/overload
BATS_TESTS += tests/cli/orientation.bats
