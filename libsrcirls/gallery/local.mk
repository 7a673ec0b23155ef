libsrcirls_libsrcirls_la_SOURCES += \
	%D%/draft.c %D%/draft.h %D%/draft-people.c %D%/draft-private.h \
	%D%/format.c %D%/format.h \
	%D%/gallery.c %D%/gallery.h %D%/reader.h \
	%D%/name.c %D%/name.h \
	%D%/people.c %D%/people.h \
	%D%/replacement.c %D%/replacement.h \
	%D%/writer.c %D%/writer.h

check_PROGRAMS += tests/unit/gallery-file tests/unit/gallery-people

include tests/fuzz/local.mk
