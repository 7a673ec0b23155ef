libsrcirls_libsrcirls_la_SOURCES += \
	%D%/detector.c %D%/detector.h \
	%D%/face.c %D%/face.h \
	%D%/face-json.c %D%/face-json.h \
	%D%/locate.c %D%/locate.h \
	%D%/portrait.c %D%/portrait.h \
	%D%/sharpness.c %D%/sharpness.h \
	%D%/view.c %D%/view.h
