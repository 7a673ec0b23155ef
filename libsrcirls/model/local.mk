libsrcirls_libsrcirls_la_SOURCES += \
	%D%/alignment.c %D%/alignment.h \
	%D%/blob-cache.c %D%/blob-cache.h \
	%D%/catalog.c %D%/catalog.h \
	%D%/cohort.c %D%/cohort.h \
	%D%/cohort-fit.c %D%/cohort-fit.h \
	%D%/cues.c %D%/cues.h \
	%D%/embedding.c %D%/embedding.h \
	%D%/enhance.c %D%/enhance.h \
	%D%/likeness.c %D%/likeness.h \
	%D%/model.c %D%/model.h \
	%D%/network.c %D%/network.h \
	%D%/runtime.h \
	%D%/spoil.c %D%/spoil.h
if HAVE_OPENVINO
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-openvino.c
else
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-none.c
endif

cohort_files = %D%/cohorts/resources.xml %D%/cohorts/retail-0095.cohort %D%/cohorts/sface.cohort
%D%/cohort-resources.c: $(cohort_files)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --generate-source --internal --c-name cohorts \
		--sourcedir $(<D) --target $@ $<
nodist_libsrcirls_libsrcirls_la_SOURCES = %D%/cohort-resources.c
CLEANFILES += %D%/cohort-resources.c
EXTRA_DIST += $(cohort_files) %D%/cohorts/README.md

check_PROGRAMS += tests/unit/cohort
BATS_TESTS += tests/cli/network-cache.bats tests/cli/models.bats
