plugin_LTLIBRARIES = %D%/libgstsrcirls.la
plugin_libgstsrcirls_la_SOURCES = %D%/plugin.c %D%/elements.h
plugin_libgstsrcirls_la_LIBADD = %D%/meta/libmeta.la $(SRCIRLS_LIBS)
plugin_libgstsrcirls_la_LDFLAGS = -module -avoid-version -no-undefined \
	-export-symbols-regex '^gst_plugin_srcirls_'

include %D%/meta/local.mk
include %D%/blur/local.mk
include %D%/enc/local.mk
include %D%/gate/local.mk
include %D%/rec/local.mk
include %D%/src/local.mk
