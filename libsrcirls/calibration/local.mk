libsrcirls_libsrcirls_la_SOURCES += \
	%D%/calibration.c %D%/calibration.h \
	%D%/cross-validation.c %D%/cross-validation.h \
	%D%/tail.c %D%/tail.h

check_PROGRAMS += tests/unit/calibration
