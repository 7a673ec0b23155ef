libsrcirls_libsrcirls_la_SOURCES += \
	%D%/colour.c %D%/colour.h \
	%D%/artefacts.c %D%/artefacts.h \
	%D%/blur.c %D%/blur.h \
	%D%/geometry.c %D%/geometry.h \
	%D%/hdr.c %D%/hdr.h \
	%D%/image.c %D%/image.h \
	%D%/picture.c %D%/picture.h \
	%D%/luma.c %D%/luma.h \
	%D%/luma-row.c %D%/luma-row.h \
	%D%/luma-sample.c

check_PROGRAMS += tests/unit/luma
