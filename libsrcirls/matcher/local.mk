libsrcirls_libsrcirls_la_SOURCES += %D%/matcher.c %D%/matcher.h

check_PROGRAMS += tests/unit/matcher tests/unit/matcher-allocation
