label_liblabel_la_SOURCES += \
	%D%/decode.c %D%/decode.h \
	%D%/listing.c %D%/listing.h \
	%D%/record.c %D%/record.h \
	%D%/recorder.c %D%/recorder.h \
	%D%/select.c %D%/select.h \
	%D%/stitch.c %D%/stitch.h \
	%D%/video-analyser.c %D%/video-analyser.h
