libsrcirls_libsrcirls_la_SOURCES += \
	%D%/alignment.c %D%/alignment.h \
	%D%/blob-cache.c %D%/blob-cache.h \
	%D%/catalog.c %D%/catalog.h \
	%D%/cohort.c %D%/cohort.h \
	%D%/cohort-fit.c %D%/cohort-fit.h \
	%D%/crop.c %D%/crop.h \
	%D%/cues.c %D%/cues.h \
	%D%/embedding.c %D%/embedding.h \
	%D%/enhance.c %D%/enhance.h \
	%D%/espdl.c %D%/espdl.h \
	%D%/layers.h %D%/layers-template.h \
	%D%/layers-avx2.c %D%/layers-avx512.c %D%/layers-portable.c \
	%D%/likeness.c %D%/likeness.h \
	%D%/mbf.c %D%/mbf.h %D%/mbf-kernels.c %D%/mbf-kernels.h \
	%D%/model.c %D%/model.h \
	%D%/network.c %D%/network.h \
	%D%/own-graph.c %D%/own-graph.h \
	%D%/runtime.h \
	%D%/spoil.c %D%/spoil.h \
	%D%/yunet.c %D%/yunet.h
if HAVE_OPENVINO
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-openvino.c
else
libsrcirls_libsrcirls_la_SOURCES += %D%/runtime-none.c
endif

model_resources = %D%/resources.xml \
	%D%/cohorts/mbf.cohort %D%/cohorts/retail-0095.cohort %D%/cohorts/sface.cohort \
	%D%/graphs/mbf.constants %D%/graphs/mbf.xml
%D%/cohort-resources.c: $(model_resources)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --generate-source --internal --c-name cohorts \
		--sourcedir $(<D) --target $@ $<
nodist_libsrcirls_libsrcirls_la_SOURCES = %D%/cohort-resources.c
CLEANFILES += %D%/cohort-resources.c
EXTRA_DIST += $(model_resources) %D%/cohorts/README.md %D%/graphs/README.md %D%/graphs/make-mbf.py

check_PROGRAMS += tests/unit/cohort tests/unit/mbf tests/unit/yunet
BATS_TESTS += tests/cli/network-cache.bats tests/cli/models.bats tests/cli/web-memory.bats
