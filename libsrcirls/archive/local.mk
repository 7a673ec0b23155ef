libsrcirls_libsrcirls_la_SOURCES += \
	%D%/cache.c %D%/cache.h \
	%D%/formats.h %D%/page.c %D%/subtitles.c %D%/tables.c \
	%D%/grouping.c %D%/grouping.h \
	%D%/join.c %D%/join.h \
	%D%/judge.c %D%/judge.h \
	%D%/listing.c %D%/listing.h \
	%D%/playhead.c %D%/playhead.h \
	%D%/record.c %D%/record.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/spans.c %D%/spans.h

check_PROGRAMS += \
	tests/unit/archive-cache \
	tests/unit/archive-formats \
	tests/unit/archive-join
