libsrcirls_libsrcirls_la_SOURCES += \
	%D%/pixel-classifier.c %D%/pixel-classifier.h \
	%D%/mixture.c %D%/mixture.h \
	%D%/robust.c %D%/robust.h \
	%D%/subspace.c %D%/subspace.h \
	%D%/tiles.c %D%/tiles.h

check_PROGRAMS += tests/unit/robust
