libsrcirls_libsrcirls_la_SOURCES += \
	%D%/downsample.c \
	%D%/grid.c %D%/grid.h \
	%D%/kind.h \
	%D%/learned.c \
	%D%/projection.c %D%/projection.h \
	%D%/random.c
