plugin_libgstsrcirls_la_SOURCES += \
	%D%/draw.c %D%/draw.h \
	%D%/gstsrcirlsoverlay.c \
	%D%/labels.c %D%/labels.h \
	%D%/paint.c %D%/paint.h
plugin_libgstsrcirls_la_LIBADD += $(PANGO_LIBS) -lm
