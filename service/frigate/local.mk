noinst_LTLIBRARIES += %D%/libfrigate.la
%C%_libfrigate_la_LIBADD = $(CURL_LIBS) $(MOSQUITTO_LIBS)
%C%_libfrigate_la_SOURCES = \
	%D%/frigate-api.c %D%/frigate-api.h \
	%D%/frigate-messages.c %D%/frigate-messages.h \
	%D%/frigate-scene.c %D%/frigate-scene.h \
	plugin/mqtt/broker.c plugin/mqtt/broker-connection.c plugin/mqtt/message.c \
	service/http-client.c service/http-client.h
bin_srcirls_watch_SOURCES += \
	%D%/frigate.c %D%/frigate.h \
	%D%/frigate-caller.c %D%/frigate-listener.c %D%/frigate-private.h \
	%D%/frigate-settings.c %D%/frigate-settings.h
bin_srcirls_watch_LDADD += %D%/libfrigate.la

check_PROGRAMS += tests/unit/frigate
tests_unit_frigate_LDADD = %D%/libfrigate.la $(SRCIRLS_LIBS)
BATS_TESTS += tests/cli/watch-frigate.bats
dist_doc_DATA += docs/frigate.md
EXTRA_DIST += tests/support/mock-frigate.py
