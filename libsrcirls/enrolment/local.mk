libsrcirls_libsrcirls_la_SOURCES += \
	%D%/footage.c %D%/footage.h \
	%D%/naming.c %D%/naming.h \
	%D%/selection.c %D%/selection.h \
	%D%/sighting.c %D%/sighting.h \
	%D%/still.c %D%/still.h \
	%D%/twins.c %D%/twins.h

check_PROGRAMS += tests/unit/enrolment
