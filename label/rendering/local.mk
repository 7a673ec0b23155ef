label_liblabel_la_SOURCES += \
	%D%/annotate.c %D%/annotate.h \
	%D%/cut.c %D%/cut.h \
	%D%/encoder.c %D%/encoder.h
