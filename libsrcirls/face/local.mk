libsrcirls_libsrcirls_la_SOURCES += \
	%D%/detector.c %D%/detector.h \
	%D%/face.c %D%/face.h \
	%D%/face-json.c %D%/face-json.h \
	%D%/inspect.c %D%/inspect.h \
	%D%/liveness.c %D%/liveness.h \
	%D%/locate.c %D%/locate.h \
	%D%/portrait.c %D%/portrait.h \
	%D%/pose.c %D%/pose.h \
	%D%/quality.c %D%/quality.h \
	%D%/scan.c %D%/scan.h \
	%D%/sharpness.c %D%/sharpness.h \
	%D%/view.c %D%/view.h

BATS_TESTS += tests/cli/finding-faces.bats tests/cli/liveness.bats
dist_doc_DATA += docs/liveness.md
