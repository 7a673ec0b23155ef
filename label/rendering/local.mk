label_liblabel_la_SOURCES += \
	%D%/annotate.c %D%/annotate.h \
	%D%/blurred-copy.c %D%/blurred-copy.h \
	%D%/copy.c %D%/copy.h \
	%D%/cut.c %D%/cut.h \
	%D%/encoder.c %D%/encoder.h
label_liblabel_la_LIBADD = plugin/blur/libcovers.la
