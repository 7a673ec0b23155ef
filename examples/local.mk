readingexamplesdir = $(docdir)/examples
dist_readingexamples_DATA = %D%/read-faces.c %D%/read_faces.py \
	%D%/home-assistant.yaml %D%/zoneminder-names

# Built with the rest, for the compiler's warnings and the linters.
noinst_PROGRAMS += %D%/read-faces
%C%_read_faces_LDADD = $(CORE_LIBS)

dist_doc_DATA += docs/recorders.md
BATS_TESTS += tests/cli/examples.bats tests/cli/recorders.bats
EXTRA_DIST += tests/support/run-zoneminder
