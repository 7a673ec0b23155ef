libsrcirls_libsrcirls_la_SOURCES += \
	%D%/cache.c %D%/cache.h \
	%D%/fingerprint.c %D%/fingerprint.h \
	%D%/formats.h %D%/subtitles.c %D%/tables.c \
	%D%/grouping.c %D%/grouping.h \
	%D%/join.c %D%/join.h \
	%D%/judge.c %D%/judge.h \
	%D%/listing-file.c %D%/listing-file.h \
	%D%/listing.c %D%/listing.h \
	%D%/markers.c %D%/markers.h \
	%D%/packing.h \
	%D%/record-file.c %D%/record-file.h \
	%D%/record.c %D%/record.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/select.c %D%/select.h \
	%D%/spans.c %D%/spans.h \
	%D%/stitch.c %D%/stitch.h \
	%D%/timecode.c %D%/timecode.h %D%/timecode-file.c \
	%D%/totals.c %D%/totals.h

check_PROGRAMS += \
	tests/unit/archive-cache \
	tests/unit/archive-formats \
	tests/unit/archive-join
