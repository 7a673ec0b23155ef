libsrcirls_libsrcirls_la_SOURCES += \
	%D%/address.c %D%/address.h \
	%D%/clip.c %D%/clip.h \
	%D%/connection.c %D%/connection.h \
	%D%/container.c %D%/container.h \
	%D%/explain.c %D%/explain.h \
	%D%/input.c %D%/input.h \
	%D%/packets.c %D%/packets.h \
	%D%/poll.c %D%/poll.h \
	%D%/raw.c %D%/raw.h \
	%D%/recording.c %D%/recording.h \
	%D%/retime.c %D%/retime.h \
	%D%/rtsp.c %D%/rtsp.h \
	%D%/samples.c %D%/samples.h \
	%D%/secrets.c %D%/secrets.h \
	%D%/trust.c %D%/trust.h
libsrcirls_libsrcirls_la_LIBADD += $(AVFORMAT_LIBS)

noinst_PROGRAMS += tests/cli/list-frames
BATS_TESTS += tests/cli/input-cameras.bats tests/cli/input-files.bats
EXTRA_DIST += tests/support/mock-camera.py tests/cli/recorders.py
dist_doc_DATA += docs/cameras.md
