bin_PROGRAMS += gallery-tools/srcirls-gallery
gallery_tools_srcirls_gallery_LDFLAGS = -Wl,--no-as-needed
gallery_tools_srcirls_gallery_LDADD = $(TOOL_LIBS) $(CURL_LIBS) $(PANGO_LIBS)
gallery_tools_srcirls_gallery_SOURCES = \
	%D%/add.c \
	%D%/build.c \
	%D%/canvas.c %D%/canvas.h \
	%D%/doctor.c \
	%D%/edit.c %D%/edit.h \
	%D%/enrol.c %D%/enrol.h \
	%D%/evaluate.c \
	%D%/export.c \
	%D%/fetch-models.c \
	%D%/identify.c \
	%D%/info.c \
	%D%/inputs.c %D%/inputs.h \
	%D%/judge.c %D%/judge.h \
	%D%/listing.c %D%/listing.h \
	%D%/main.c \
	%D%/merge.c \
	%D%/plot.c %D%/plot.h \
	%D%/projection-options.c %D%/projection-options.h \
	%D%/remove.c \
	%D%/rename.c \
	%D%/reproject.c \
	%D%/scan.c %D%/scan.h \
	%D%/sheet.c \
	%D%/tally.c %D%/tally.h \
	%D%/verify.c \
	%D%/commands.h
