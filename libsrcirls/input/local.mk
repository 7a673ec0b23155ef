libsrcirls_libsrcirls_la_SOURCES += \
	%D%/address.c %D%/address.h \
	%D%/clip.c %D%/clip.h \
	%D%/connection.c %D%/connection.h \
	%D%/demuxers.c %D%/demuxers.h \
	%D%/explain.c %D%/explain.h \
	%D%/input.c %D%/input.h \
	%D%/secrets.c %D%/secrets.h \
	%D%/timeline.c %D%/timeline.h

noinst_PROGRAMS += tests/cli/list-frames
