libsrcirls_libsrcirls_la_SOURCES += \
	%D%/downsample.c \
	%D%/gradient.c \
	%D%/grid.c %D%/grid.h \
	%D%/histogram.c %D%/histogram.h \
	%D%/kind.c %D%/kind.h \
	%D%/learned.c \
	%D%/pca.c \
	%D%/by-person.c %D%/by-person.h \
	%D%/projection.c %D%/projection.h \
	%D%/random.c \
	%D%/whitening.c %D%/whitening.h

check_PROGRAMS += tests/unit/projection tests/unit/projection-values
EXTRA_DIST += tests/unit/sketches.h
