bin_srcirls_watch_SOURCES += \
	%D%/backup.c %D%/backup.h \
	%D%/bundle.c %D%/bundle.h \
	%D%/config-text.c %D%/config-text.h \
	%D%/installation.c %D%/installation.h \
	%D%/redaction.c %D%/redaction.h \
	%D%/restore.c %D%/restore.h \
	%D%/restored-config.c %D%/restored-config.h

dist_doc_DATA += docs/backups.md
BATS_TESTS += tests/cli/watch-backup.bats
EXTRA_DIST += tests/cli/read-backup.py
