libsrcirls_libsrcirls_la_SOURCES += \
	%D%/alignment.c %D%/alignment.h \
	%D%/blob-cache.c %D%/blob-cache.h \
	%D%/catalog.c %D%/catalog.h \
	%D%/embedding.c %D%/embedding.h \
	%D%/likeness.c %D%/likeness.h \
	%D%/model.c %D%/model.h \
	%D%/network.c %D%/network.h \
	%D%/runtime.h
if HAVE_OPENVINO
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-openvino.c
else
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-none.c
endif

BATS_TESTS += tests/cli/network-cache.bats
