libsrcirls_libsrcirls_la_SOURCES += \
	%D%/blas.c %D%/blas.h \
	%D%/method.h \
	%D%/nearest.c \
	%D%/solver.c %D%/solver.h \
	%D%/working-set.c
