libsrcirls_libsrcirls_la_SOURCES += \
	%D%/address.c %D%/address.h \
	%D%/clip.c %D%/clip.h \
	%D%/connection.c %D%/connection.h \
	%D%/demuxers.c %D%/demuxers.h \
	%D%/explain.c %D%/explain.h \
	%D%/input.c %D%/input.h \
	%D%/poll.c %D%/poll.h \
	%D%/rtsp.c %D%/rtsp.h \
	%D%/secrets.c %D%/secrets.h \
	%D%/timeline.c %D%/timeline.h \
	%D%/trust.c %D%/trust.h

noinst_PROGRAMS += tests/cli/list-frames
BATS_TESTS += tests/cli/input-cameras.bats tests/cli/input-files.bats
EXTRA_DIST += tests/support/mock-camera.py
dist_doc_DATA += docs/cameras.md
