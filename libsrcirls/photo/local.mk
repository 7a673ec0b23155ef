libsrcirls_libsrcirls_la_SOURCES += \
	%D%/jpeg.c %D%/jpeg.h \
	%D%/photo.c %D%/photo.h \
	%D%/structure.c %D%/structure.h
