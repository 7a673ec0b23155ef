# A tool links $(TOOL_LIBS), and includes "gallery-tools/common/NAME.h".
TOOL_LIBS = %D%/libcommon.la $(SRCIRLS_LIBS) $(APP_LIBS) $(XML_LIBS)

noinst_LTLIBRARIES += %D%/libcommon.la
%C%_libcommon_la_SOURCES = \
	%D%/cli.c %D%/cli.h \
	%D%/console.c %D%/console.h \
	%D%/parallel.c %D%/parallel.h \
	%D%/csv.c %D%/csv.h \
	%D%/dismissed.c %D%/dismissed.h \
	%D%/edit.c %D%/edit.h \
	%D%/enrol.c %D%/enrol.h \
	%D%/enrolling.c %D%/enrolling.h \
	%D%/inputs.c %D%/inputs.h \
	%D%/scanner.c %D%/scanner.h \
	%D%/setting-options.c %D%/setting-options.h \
	%D%/tagged.c %D%/tagged.h \
	%D%/value.c %D%/value.h \
	%D%/walk.c %D%/walk.h

check_PROGRAMS += tests/unit/parallel
tests_unit_parallel_LDADD = $(TOOL_LIBS)
