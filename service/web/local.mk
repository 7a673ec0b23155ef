bin_srcirls_watch_SOURCES += \
	%D%/access.c %D%/access.h \
	%D%/clients.c %D%/clients.h \
	%D%/csv-export.c \
	%D%/deepstack.c \
	%D%/enrolment.c %D%/enrolment.h \
	%D%/galleries.c %D%/galleries.h \
	%D%/keeper.c %D%/keeper.h \
	%D%/list-visits.c %D%/list-visits.h \
	%D%/metrics.c \
	%D%/page-serving.c \
	%D%/people-api.c \
	%D%/recent.c %D%/recent.h \
	%D%/request.c %D%/request.h \
	%D%/review.c %D%/review.h \
	%D%/router.c %D%/router.h \
	%D%/server.c %D%/server.h \
	%D%/site.h \
	%D%/status.c \
	%D%/undoing.c %D%/undoing.h \
	%D%/visits.c \
	%D%/web.c %D%/web.h
nodist_bin_srcirls_watch_SOURCES = %D%/page-files.c
bin_srcirls_watch_LDADD += plugin/meta/libmeta.la $(MICROHTTPD_LIBS)

page_files = \
	%D%/page/api.js \
	%D%/page/app.js \
	%D%/page/camera-trial.js \
	%D%/page/cameras.css \
	%D%/page/cameras.js \
	%D%/page/corrections.js \
	%D%/page/dom.js \
	%D%/page/events.js \
	%D%/page/happening.js \
	%D%/page/health.js \
	%D%/page/household.js \
	%D%/page/icon.svg \
	%D%/page/index.html \
	%D%/page/login.html \
	%D%/page/notifications.js \
	%D%/page/now.js \
	%D%/page/page.css \
	%D%/page/paging.js \
	%D%/page/people.js \
	%D%/page/strangers.js \
	%D%/page/theme.css \
	%D%/page/undo.js \
	%D%/page/visits.js \
	%D%/page/words.js \
	%D%/page.gresource.xml

%D%/page-files.c: $(page_files)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --generate-source --internal --c-name page \
	  --sourcedir $(srcdir)/%D% --target $@ $(srcdir)/%D%/page.gresource.xml
CLEANFILES += %D%/page-files.c
EXTRA_DIST += $(page_files)

dist_doc_DATA += docs/history.md docs/web.md docs/web-api.md \
	docs/web-now.webp docs/web-phone.webp
BATS_TESTS += tests/cli/web-access.bats tests/cli/web-deepstack.bats \
	tests/cli/web-history.bats tests/cli/web-mishaps.bats tests/cli/web-clips.bats tests/cli/web-page.bats
EXTRA_DIST += tests/cli/web.bash tests/cli/web bench/web docs/screenshots \
	docs/benchmarks/web.md
