label_liblabel_la_SOURCES += \
	%D%/analyser.c %D%/analyser.h \
	%D%/decode.c %D%/decode.h \
	%D%/grouping.c %D%/grouping.h \
	%D%/join.c %D%/join.h \
	%D%/judge.c %D%/judge.h \
	%D%/listing.c %D%/listing.h \
	%D%/record.c %D%/record.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/select.c %D%/select.h \
	%D%/stitch.c %D%/stitch.h

check_PROGRAMS += tests/unit/archive-join
tests_unit_archive_join_LDADD = $(LABEL_LIBS)
