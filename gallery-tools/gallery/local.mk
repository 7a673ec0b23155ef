bin_PROGRAMS += bin/srcirls-gallery
bin_srcirls_gallery_LDADD = $(TOOL_LIBS) $(CURL_LIBS) $(PANGO_LIBS)
bin_srcirls_gallery_SOURCES = \
	%D%/add.c \
	%D%/add-model.c \
	%D%/build.c \
	%D%/canvas.c %D%/canvas.h \
	%D%/doctor.c \
	%D%/evaluate.c \
	%D%/export.c \
	%D%/face-list.c %D%/face-list.h \
	%D%/fetch-models.c \
	%D%/identify.c \
	%D%/info.c \
	%D%/judge.c %D%/judge.h \
	%D%/main.c \
	%D%/merge.c \
	%D%/plot.c %D%/plot.h \
	%D%/projection-options.c %D%/projection-options.h \
	%D%/remove.c \
	%D%/rename.c \
	%D%/reproject.c \
	%D%/sampling.c %D%/sampling.h \
	%D%/sheet.c \
	%D%/tally.c %D%/tally.h \
	%D%/verify.c \
	%D%/commands.h

dist_man_MANS += %D%/srcirls-gallery.1
dist_doc_DATA += docs/galleries.md docs/gallery-format.md
completionsdir = $(datadir)/bash-completion/completions
dist_completions_DATA = %D%/completions/srcirls-gallery

noinst_PROGRAMS += tests/cli/mirror-server
EXTRA_DIST += tests/cli/gallery.bash tests/pinned
BATS_TESTS += \
	tests/cli/gallery-accuracy.bats \
	tests/cli/gallery-build.bats \
	tests/cli/gallery-fetch.bats \
	tests/cli/gallery-identify.bats \
	tests/cli/gallery-people.bats \
	tests/cli/gallery-photos.bats \
	tests/cli/gallery-pinned.bats \
	tests/cli/gallery-safety.bats \
	tests/cli/gallery-tagged.bats \
	tests/cli/gallery-upkeep.bats \
	tests/cli/gallery-usage.bats \
	tests/cli/gallery-video.bats
