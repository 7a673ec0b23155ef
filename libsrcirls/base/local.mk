libsrcirls_libsrcirls_la_SOURCES += \
	%D%/error.c %D%/error.h \
	%D%/json.c %D%/json.h \
	%D%/limits.h \
	%D%/pool.c %D%/pool.h
