libsrcirls_libsrcirls_la_SOURCES += \
	%D%/photo.c %D%/photo.h \
	%D%/structure.c %D%/structure.h
