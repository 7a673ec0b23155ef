libsrcirls_libsrcirls_la_SOURCES += \
	%D%/contrast.c %D%/contrast.h \
	%D%/demand.c %D%/demand.h \
	%D%/frame-copy.c %D%/frame-copy.h \
	%D%/lag.c %D%/lag.h \
	%D%/live.c %D%/live.h \
	%D%/overload.c %D%/overload.h \
	%D%/result.c %D%/result.h \
	%D%/scheduler.c %D%/scheduler.h

check_PROGRAMS += tests/unit/overload
