bin_srcirls_watch_SOURCES += \
	%D%/delivery.c %D%/delivery.h \
	%D%/notifier.c %D%/notifier.h \
	%D%/receiver.c %D%/receiver.h \
	%D%/sender.c %D%/sender.h \
	service/web/notifications.c
bin_srcirls_watch_LDADD += $(CURL_LIBS)

dist_doc_DATA += docs/notifications.md
BATS_TESTS += tests/cli/watch-notify.bats
EXTRA_DIST += tests/cli/web-settings.bash tests/support/mock-receiver.py
