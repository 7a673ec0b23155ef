libsrcirls_libsrcirls_la_SOURCES += \
	%D%/decision.c %D%/decision.h \
	%D%/evidence.c %D%/evidence.h \
	%D%/recogniser.c %D%/recogniser.h \
	%D%/source.c %D%/source.h

check_PROGRAMS += tests/unit/decision
dist_doc_DATA += docs/decision.md
