plugin_libgstsrcirls_la_SOURCES += \
	%D%/draw.c %D%/draw.h \
	%D%/gstsrcirlsoverlay.c \
	%D%/labels.c %D%/labels.h
plugin_libgstsrcirls_la_LIBADD += $(PANGO_LIBS) -lm

check_PROGRAMS += tests/unit/element-overlay
tests_unit_element_overlay_SOURCES = tests/unit/element-overlay.c $(staging_sources)
tests_unit_element_overlay_LDADD = $(staging_libs)

dist_doc_DATA += docs/overlay.md
EXTRA_DIST += bench/overlay/run
