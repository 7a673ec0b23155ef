libsrcirls_libsrcirls_la_SOURCES += %D%/matcher.c %D%/matcher.h
