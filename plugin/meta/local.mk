noinst_LTLIBRARIES += %D%/libmeta.la
%C%_libmeta_la_SOURCES = %D%/meta.c %D%/meta.h
%C%_libmeta_la_LIBADD = $(ANALYTICS_LIBS)
