# All but the command itself is a library, which the unit tests link too.
LABEL_LIBS = %D%/liblabel.la plugin/meta/libmeta.la $(TOOL_LIBS)
noinst_LTLIBRARIES += %D%/liblabel.la
%C%_liblabel_la_SOURCES = %D%/dates.c %D%/dates.h

include %D%/analysis/local.mk
include %D%/cache/local.mk
include %D%/formats/local.mk
include %D%/rendering/local.mk

bin_PROGRAMS += bin/srcirls-label
bin_srcirls_label_LDADD = $(LABEL_LIBS)
bin_srcirls_label_SOURCES = \
	%D%/apply.c %D%/apply.h \
	%D%/copies.c %D%/copies.h \
	%D%/corrections.c %D%/corrections.h \
	%D%/discover.c %D%/discover.h \
	%D%/sources.c %D%/sources.h \
	%D%/main.c \
	%D%/names-out.c %D%/names-out.h \
	%D%/options.c %D%/options.h \
	%D%/output.c %D%/output.h \
	%D%/page/page.c %D%/page/page.h \
	%D%/report.c %D%/report.h \
	%D%/like.c %D%/like.h \
	%D%/sidecars.c %D%/sidecars.h \
	%D%/video.c %D%/video.h

label_page_files = %D%/page/resources.xml %D%/page/body.html %D%/page/page.css %D%/page/page.js
%D%/page-resources.c: $(label_page_files)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --generate-source --internal --c-name label_page \
		--sourcedir $(<D) --target $@ $<
nodist_bin_srcirls_label_SOURCES = %D%/page-resources.c
CLEANFILES += %D%/page-resources.c
EXTRA_DIST += $(label_page_files)

dist_man_MANS += %D%/srcirls-label.1
labelcompletiondir = $(datadir)/bash-completion/completions
dist_labelcompletion_DATA = %D%/completion/srcirls-label
labelpipelinesdir = $(pkgdatadir)/pipelines
dist_labelpipelines_SCRIPTS = pipelines/label-on-hosts
dist_doc_DATA += docs/labelling.md docs/label-page.webp
EXTRA_DIST += bench/label/benchmark.py bench/label/run docs/benchmarks/label.md \
	tests/support/label.bash tests/cli/label/page.py tests/cli/label/read_markers.py
EXTRA_DIST += bench/everything/everything.py bench/everything/inputs.py \
	bench/everything/run docs/benchmarks/everything.md

BATS_TESTS += \
	tests/cli/label.bats \
	tests/cli/label-accuracy.bats \
	tests/cli/label-cut.bats \
	tests/cli/label-hosts.bats \
	tests/cli/label-library.bats \
	tests/cli/label-markers.bats \
	tests/cli/label-outputs.bats \
	tests/cli/label-page.bats
