bin_PROGRAMS += bin/srcirls-watch
bin_srcirls_watch_SOURCES = \
	%D%/camera-address.c %D%/camera-address.h \
	%D%/camera.c %D%/camera.h \
	%D%/cameras.c %D%/cameras.h \
	%D%/configuration.c %D%/configuration.h \
	%D%/feed.c %D%/feed.h \
	%D%/health.c %D%/health.h \
	%D%/keyfile.c %D%/keyfile.h \
	%D%/main.c \
	%D%/motion-sensor.c %D%/motion-sensor.h \
	%D%/presence.c %D%/presence.h \
	%D%/printer.c %D%/printer.h \
	%D%/reception.c %D%/reception.h \
	%D%/group-values.c %D%/group-values.h \
	%D%/web/download.c \
	%D%/web/form.c %D%/web/form.h \
	%D%/web/guesses.c %D%/web/guesses.h \
	%D%/web/logins.c %D%/web/logins.h
bin_srcirls_watch_LDADD = %D%/history/libhistory.la $(TOOL_LIBS) $(GMIME_LIBS)

include %D%/backup/local.mk
include %D%/frigate/local.mk
include %D%/history/local.mk
include %D%/recording/local.mk
include %D%/notify/local.mk
include %D%/setup/local.mk
include %D%/web/local.mk

systemdunitdir = $(prefix)/lib/systemd/system
sysusersdir = $(prefix)/lib/sysusers.d
dist_systemdunit_DATA = %D%/srcirls-watch.service
dist_sysusers_DATA = %D%/srcirls.conf
dist_pkgdata_DATA = %D%/watch.conf
dist_doc_DATA += docs/surveillance.md
dist_man_MANS += %D%/srcirls-watch.1

BATS_TESTS += tests/cli/watch-cameras.bats tests/cli/watch-config.bats \
	tests/cli/watch-doorway.bats tests/cli/watch-mqtt.bats
EXTRA_DIST += docs/benchmarks/watch.md tests/cli/watch.bash tests/cli/broken-forms.py \
	bench/watch/cameras.py bench/watch/rtsp_camera.py bench/watch/run \
	bench/watch/streams.py
