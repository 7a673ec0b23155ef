bin_srcirls_watch_SOURCES += \
	%D%/camera-form.c %D%/camera-form.h \
	%D%/camera-store.c %D%/camera-store.h \
	%D%/onvif-discovery.c %D%/onvif-discovery.h \
	%D%/onvif-streams.c %D%/onvif-streams.h \
	%D%/soap.c %D%/soap.h \
	%D%/trial.c %D%/trial.h \
	service/web/camera-setup.c
bin_srcirls_watch_LDADD += $(CURL_LIBS) $(XML_LIBS)

check_PROGRAMS += tests/unit/onvif
tests_unit_onvif_SOURCES = tests/unit/onvif.c %D%/onvif-discovery.c %D%/soap.c
tests_unit_onvif_LDADD = $(SRCIRLS_LIBS) $(XML_LIBS)

dist_doc_DATA += docs/camera-setup.md
BATS_TESTS += tests/cli/watch-onvif.bats tests/cli/watch-setup.bats
EXTRA_DIST += tests/cli/watch-setup.bash tests/support/mock-onvif.py \
	tests/support/onvif-camera.py
