libsrcirls_libsrcirls_la_SOURCES += \
	%D%/exposure.c %D%/exposure.h \
	%D%/frame.c %D%/frame.h \
	%D%/motion.c %D%/motion.h \
	%D%/orientation.c %D%/orientation.h \
	%D%/patch.c %D%/patch.h \
	%D%/scenery.c %D%/scenery.h \
	%D%/search.c %D%/search.h \
	%D%/track.c %D%/track.h \
	%D%/tracker.c %D%/tracker.h

BATS_TESTS += tests/cli/orientation.bats
check_PROGRAMS += tests/unit/exposure
