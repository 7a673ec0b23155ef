libsrcirls_libsrcirls_la_SOURCES += \
	%D%/comparison.c %D%/comparison.h \
	%D%/cut-offs.h \
	%D%/judge.c %D%/judge.h \
	%D%/strangers.c %D%/strangers.h

check_PROGRAMS += tests/unit/judge tests/unit/strangers
dist_doc_DATA += docs/why-not-named.md
