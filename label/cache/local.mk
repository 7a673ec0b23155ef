label_liblabel_la_SOURCES += \
	%D%/cache.c %D%/cache.h \
	%D%/listing-file.c %D%/listing-file.h \
	%D%/packing.h \
	%D%/record-file.c %D%/record-file.h

check_PROGRAMS += tests/unit/archive-cache
tests_unit_archive_cache_LDADD = $(LABEL_LIBS)
