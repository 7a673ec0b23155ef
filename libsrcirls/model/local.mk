libsrcirls_libsrcirls_la_SOURCES += \
	%D%/blob-cache.c %D%/blob-cache.h \
	%D%/catalog.c %D%/catalog.h \
	%D%/embedding.c %D%/embedding.h \
	%D%/network.c %D%/network.h \
	%D%/runtime.h
if HAVE_OPENVINO
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-openvino.c
else
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-none.c
endif

BATS_TESTS += tests/cli/network-cache.bats
