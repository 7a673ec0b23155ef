libsrcirls_libsrcirls_la_SOURCES += \
	%D%/events.c %D%/events.h \
	%D%/state.c %D%/state.h
