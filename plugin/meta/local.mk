noinst_LTLIBRARIES += %D%/libmeta.la
%C%_libmeta_la_SOURCES = \
	%D%/fields.c %D%/fields.h \
	%D%/meta.c %D%/meta.h \
	%D%/orientation-tag.c %D%/orientation-tag.h \
	%D%/standard.c %D%/standard.h
%C%_libmeta_la_LIBADD = $(ANALYTICS_LIBS)

# For the tests of the elements that read the metadata.
staging_sources = tests/unit/staging.c tests/unit/staging.h
staging_libs = %D%/libmeta.la $(LDADD) $(HARNESS_LIBS)

check_PROGRAMS += tests/unit/element-meta
tests_unit_element_meta_SOURCES = tests/unit/element-meta.c $(staging_sources)
tests_unit_element_meta_LDADD = $(staging_libs)
dist_doc_DATA += docs/metadata.md
