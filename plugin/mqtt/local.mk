plugin_libgstsrcirls_la_SOURCES += \
	%D%/broker.c %D%/broker.h \
	%D%/client.c %D%/client.h \
	%D%/broker-connection.c %D%/broker-connection.h \
	%D%/discovery.c %D%/discovery.h \
	%D%/gstsrcirlsmqttsink.c \
	%D%/message.c %D%/message.h \
	%D%/outbox.c %D%/outbox.h \
	%D%/people-topics.c %D%/people-topics.h \
	%D%/topics.c %D%/topics.h
plugin_libgstsrcirls_la_LIBADD += $(MOSQUITTO_LIBS)

check_PROGRAMS += tests/unit/element-mqtt
tests_unit_element_mqtt_SOURCES = tests/unit/element-mqtt.c $(staging_sources) \
	tests/unit/loopback-broker.c tests/unit/loopback-broker.h %D%/message.c
tests_unit_element_mqtt_LDADD = $(staging_libs) $(MOSQUITTO_LIBS)
tests_unit_element_mqtt_CFLAGS = $(AM_CFLAGS)
BATS_TESTS += tests/cli/mqtt.bats
dist_doc_DATA += docs/mqtt.md
EXTRA_DIST += tests/home-assistant/check.py tests/home-assistant/requirements.txt \
	tests/home-assistant/run
