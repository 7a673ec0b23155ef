libsrcirls_libsrcirls_la_SOURCES += \
	%D%/decision.c %D%/decision.h \
	%D%/judge.c %D%/judge.h \
	%D%/odds.c %D%/odds.h \
	%D%/recogniser.c %D%/recogniser.h \
	%D%/monitor.c %D%/monitor.h

check_PROGRAMS += tests/unit/decision tests/unit/judge
dist_doc_DATA += docs/decision.md
dist_doc_DATA += docs/why-not-named.md
