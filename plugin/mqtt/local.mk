plugin_libgstsrcirls_la_SOURCES += \
	%D%/broker.c %D%/broker.h \
	%D%/client.c %D%/client.h \
	%D%/connection.c %D%/connection.h \
	%D%/gstsrcirlsmqttsink.c \
	%D%/message.c %D%/message.h \
	%D%/outbox.c %D%/outbox.h \
	%D%/topics.c %D%/topics.h
plugin_libgstsrcirls_la_LIBADD += $(MOSQUITTO_LIBS)
