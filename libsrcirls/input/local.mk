libsrcirls_libsrcirls_la_SOURCES += \
	%D%/address.c %D%/address.h \
	%D%/clip.c %D%/clip.h \
	%D%/connection.c %D%/connection.h \
	%D%/container.c %D%/container.h \
	%D%/decoder.c %D%/decoder.h \
	%D%/web-file.c %D%/web-file.h \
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
BATS_TESTS += tests/cli/input-cameras.bats tests/cli/input-decoders.bats \
	tests/cli/input-files.bats tests/cli/input-web.bats tests/cli/label-recorders.bats
EXTRA_DIST += tests/support/mock-camera.py tests/cli/file-server.py \
	tests/cli/recorders.py tests/cli/rotation.bash
dist_doc_DATA += docs/cameras.md docs/video-files.md

# A plugin that only its own test may find, so not through libtool.
noinst_DATA = tests/cli/mock-decoder.so
CLEANFILES += tests/cli/mock-decoder.so
EXTRA_DIST += tests/cli/mock-decoder.c
tests/cli/mock-decoder.so: tests/cli/mock-decoder.c
	@$(MKDIR_P) $(@D)
	$(AM_V_CCLD)$(CC) $(CORE_CFLAGS) $(WARNING_CFLAGS) -O2 -shared -fPIC -o $@ $< \
		-Wl,--as-needed $(CORE_LIBS)
