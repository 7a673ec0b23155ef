libsrcirls_libsrcirls_la_SOURCES += \
	%D%/catalog.c %D%/catalog.h \
	%D%/embedding.c %D%/embedding.h \
	%D%/network.c %D%/network.h \
	%D%/runtime.h
if HAVE_OPENVINO
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-openvino.c
else
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-none.c
endif
