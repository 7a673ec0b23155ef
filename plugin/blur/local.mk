# What the element and srcirls-label share.
noinst_LTLIBRARIES += %D%/libcovers.la
%C%_libcovers_la_SOURCES = %D%/covers.c %D%/covers.h \
	plugin/overlay/paint.c plugin/overlay/paint.h

plugin_libgstsrcirls_la_SOURCES += %D%/gstsrcirlsblur.c
plugin_libgstsrcirls_la_LIBADD += %D%/libcovers.la

check_PROGRAMS += tests/unit/element-blur
tests_unit_element_blur_SOURCES = tests/unit/element-blur.c $(staging_sources)
tests_unit_element_blur_LDADD = $(staging_libs)

BATS_TESTS += tests/cli/blur.bats
EXTRA_DIST += tests/cli/count-hidden.py bench/blur/run
dist_doc_DATA += docs/blur.md
