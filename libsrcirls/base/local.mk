libsrcirls_libsrcirls_la_SOURCES += \
	%D%/error.c %D%/error.h \
	%D%/file.c %D%/file.h \
	%D%/fingerprint.c %D%/fingerprint.h \
	%D%/json.c %D%/json.h \
	%D%/limits.h \
	%D%/log.h \
	%D%/path.c %D%/path.h \
	%D%/pool.c %D%/pool.h \
	%D%/processors.c %D%/processors.h \
	%D%/unaligned.h \
	%D%/vectorised.h \
	%D%/workers.c %D%/workers.h

check_PROGRAMS += tests/unit/workers
