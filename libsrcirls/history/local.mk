libsrcirls_libsrcirls_la_SOURCES += \
	%D%/database.c %D%/database.h \
	%D%/history.c %D%/history.h %D%/history-private.h \
	%D%/people.c \
	%D%/query.c \
	%D%/visit.c %D%/visit.h

check_PROGRAMS += tests/unit/history
