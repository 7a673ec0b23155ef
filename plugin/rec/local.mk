plugin_libgstsrcirls_la_SOURCES += %D%/gstsrcirlsrec.c \
	%D%/queries.c %D%/queries.h

check_PROGRAMS += tests/unit/element-rec
tests_unit_element_rec_SOURCES = tests/unit/element-rec.c tests/unit/sketches.h $(staging_sources)
tests_unit_element_rec_LDADD = $(staging_libs)

BATS_TESTS += tests/cli/accuracy.bats tests/cli/frames.bats tests/cli/tracking.bats \
	tests/cli/verdicts.bats tests/cli/video-accuracy.bats
EXTRA_DIST += tests/support/cut-out-doorway.py tests/support/doorway.jq tests/support/scenes.bash
dist_doc_DATA += README.md CHANGELOG.md docs/architecture.md docs/elements.md \
	docs/limits-and-privacy.md
EXTRA_DIST += docs/benchmarks/README.md docs/benchmarks/naming.md
