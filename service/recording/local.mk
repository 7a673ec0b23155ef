bin_srcirls_watch_SOURCES += \
	%D%/mp4.c %D%/mp4.h \
	%D%/reel.c %D%/reel.h \
	%D%/scenes.c %D%/scenes.h \
	%D%/recording.h
bin_srcirls_watch_LDADD += $(AVFORMAT_LIBS)
