gallery_tools_common_libcommon_la_SOURCES += \
	%D%/photo-decoder.h \
	%D%/jpeg.c %D%/jpeg.h \
	%D%/kinds.c %D%/kinds.h \
	%D%/metadata.c %D%/metadata.h \
	%D%/module.c %D%/module.h \
	%D%/netpbm.c %D%/netpbm.h \
	%D%/photo.c %D%/photo.h \
	%D%/rdf.c %D%/rdf.h \
	%D%/tags.c %D%/tags.h \
	%D%/xmp.c %D%/xmp.h

# module.c looks for the module beside our library, in the build folder too.
pkglib_LTLIBRARIES += libsrcirls/photo-decoder.la
libsrcirls_photo_decoder_la_SOURCES = %D%/photo-decoder.c
libsrcirls_photo_decoder_la_LIBADD = $(VIPS_LIBS)
libsrcirls_photo_decoder_la_LDFLAGS = -module -avoid-version
$(library_users): | libsrcirls/photo-decoder.la
