label_liblabel_la_SOURCES += \
	%D%/formats.h \
	%D%/markers.c %D%/markers.h \
	%D%/subtitles.c \
	%D%/tables.c \
	%D%/timebase.c %D%/timebase.h \
	%D%/totals.c %D%/totals.h

check_PROGRAMS += tests/unit/archive-formats
tests_unit_archive_formats_LDADD = $(LABEL_LIBS)
