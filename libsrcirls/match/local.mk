libsrcirls_libsrcirls_la_SOURCES += \
	%D%/calibration.c %D%/calibration.h \
	%D%/cross-validation.c %D%/cross-validation.h \
	%D%/decision.c %D%/decision.h \
	%D%/matcher.c %D%/matcher.h \
	%D%/mixture.c %D%/mixture.h \
	%D%/monitor.c %D%/monitor.h \
	%D%/odds.c %D%/odds.h \
	%D%/pixel-classifier.c %D%/pixel-classifier.h \
	%D%/recogniser.c %D%/recogniser.h \
	%D%/robust.c %D%/robust.h \
	%D%/subspace.c %D%/subspace.h \
	%D%/tail.c %D%/tail.h \
	%D%/tiles.c %D%/tiles.h

check_PROGRAMS += \
	tests/unit/calibration \
	tests/unit/decision \
	tests/unit/matcher \
	tests/unit/matcher-allocation \
	tests/unit/robust
dist_doc_DATA += docs/decision.md
