noinst_LTLIBRARIES += %D%/libhistory.la
%C%_libhistory_la_LIBADD = $(SQLITE_LIBS)
%C%_libhistory_la_SOURCES = \
	%D%/claim.c %D%/claim.h \
	%D%/database.c %D%/database.h \
	%D%/history-private.h \
	%D%/history.c %D%/history.h \
	%D%/people.c \
	%D%/query.c \
	%D%/visit.c %D%/visit.h

check_PROGRAMS += tests/unit/history
tests_unit_history_LDADD = %D%/libhistory.la $(SRCIRLS_LIBS)
