plugin_libgstsrcirls_la_SOURCES += \
	%D%/gstsrcirlsrec.c \
	%D%/settings.c %D%/settings.h
