# Made on request, with clang. What reads a file's content is compiled again,
# with coverage and sanitizers; the rest comes from the library.
FUZZED_FOLDERS = gallery match projection

%D%/gallery-fuzzer: %D%/gallery-fuzzer.c libsrcirls/libsrcirls.la
	$(AM_V_GEN)$(MKDIR_P) %D% && \
	clang -std=c11 -g -O1 -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) -o $@ \
	    $(srcdir)/%D%/gallery-fuzzer.c \
	    $$(for folder in $(FUZZED_FOLDERS); do echo $(srcdir)/libsrcirls/$$folder/*.c; done) \
	    $(SRCIRLS_LIBS)

CLEANFILES += %D%/gallery-fuzzer
EXTRA_DIST += %D%/gallery-fuzzer.c
BATS_TESTS += tests/cli/gallery-fuzz.bats
