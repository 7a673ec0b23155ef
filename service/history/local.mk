noinst_LTLIBRARIES += %D%/libhistory.la
%C%_libhistory_la_LIBADD = $(SQLITE_LIBS)
%C%_libhistory_la_SOURCES = \
	%D%/age-clock.c %D%/age-clock.h \
	%D%/claim.c %D%/claim.h \
	%D%/database.c %D%/database.h \
	%D%/erase.c \
	%D%/folder.c %D%/folder.h \
	%D%/history-private.h \
	%D%/history.c %D%/history.h \
	%D%/media.c \
	%D%/following.c \
	%D%/query.c \
	%D%/salvage.c %D%/salvage.h \
	%D%/save.c \
	%D%/schema.c %D%/schema.h \
	%D%/stranger-memory.c \
	%D%/undo.c \
	%D%/unnamed.c \
	%D%/visit.c %D%/visit.h

check_PROGRAMS += tests/unit/history
tests_unit_history_LDADD = %D%/libhistory.la $(SRCIRLS_LIBS)
