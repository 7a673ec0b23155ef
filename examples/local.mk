readingexamplesdir = $(docdir)/examples
dist_readingexamples_DATA = %D%/read-faces.c %D%/read_faces.py \
	%D%/enrol-guests.c %D%/enrol_guests.py \
	%D%/home-assistant.yaml %D%/zoneminder-names

# Built with the rest, for the compiler's warnings and the linters.
noinst_PROGRAMS += %D%/enrol-guests %D%/read-faces
%C%_enrol_guests_LDADD = $(CORE_LIBS)
%C%_read_faces_LDADD = $(CORE_LIBS)

dist_doc_DATA += docs/recorders.md
BATS_TESTS += tests/cli/examples.bats tests/cli/enrol-signal.bats tests/cli/recorders.bats
EXTRA_DIST += tests/support/run-zoneminder
