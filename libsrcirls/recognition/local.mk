libsrcirls_libsrcirls_la_SOURCES += \
	%D%/decision.c %D%/decision.h \
	%D%/recogniser.c %D%/recogniser.h
