# Made on request, with clang. What reads the input is compiled again, with
# coverage and sanitizers; the rest comes from the ordinary build.
FUZZ_CC = clang -std=c11 -g -O1 -fsanitize=fuzzer,address,undefined \
	-fno-sanitize-recover=all $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS)
FUZZ_LINK = $(MKDIR_P) %D% && $(FUZZ_CC) -o $@ $(srcdir)/$@.c
FUZZERS = %D%/backup-fuzzer %D%/frigate-fuzzer %D%/gallery-fuzzer %D%/onvif-fuzzer
FUZZED_FOLDERS = gallery match projection

%D%/gallery-fuzzer: %D%/gallery-fuzzer.c libsrcirls/libsrcirls.la
	$(AM_V_GEN)$(FUZZ_LINK) \
	    $$(for folder in $(FUZZED_FOLDERS); do echo $(srcdir)/libsrcirls/$$folder/*.c; done) \
	    $(SRCIRLS_LIBS)

%D%/frigate-fuzzer: %D%/frigate-fuzzer.c bin/srcirls-watch
	$(AM_V_GEN)$(FUZZ_LINK) $(srcdir)/service/frigate/frigate-messages.c $(SRCIRLS_LIBS)

%D%/onvif-fuzzer: %D%/onvif-fuzzer.c bin/srcirls-watch
	$(AM_V_GEN)$(FUZZ_LINK) $(srcdir)/service/setup/onvif-*.c $(srcdir)/service/setup/soap.c \
	    $(SRCIRLS_LIBS) $(CURL_LIBS) $(XML_LIBS)

# It needs the rest of the service to link.
FUZZED_FOR_BACKUPS = keyfile.c setup/camera-store.c backup/bundle.c \
	backup/config-text.c backup/redaction.c backup/restored-config.c
%D%/backup-fuzzer: %D%/backup-fuzzer.c bin/srcirls-watch
	$(AM_V_GEN)$(MKDIR_P) %D% && $(LIBTOOL) --silent --tag=CC --mode=link \
	    $(FUZZ_CC) -no-install -o $@ $(srcdir)/$@.c \
	    $(addprefix $(srcdir)/service/,$(FUZZED_FOR_BACKUPS)) \
	    $(filter-out service/main.o $(addprefix service/,$(FUZZED_FOR_BACKUPS:.c=.o)),$(bin_srcirls_watch_OBJECTS)) \
	    $(bin_srcirls_watch_LDADD)

CLEANFILES += $(FUZZERS)
EXTRA_DIST += $(FUZZERS:=.c) %D%/seeds
BATS_TESTS += tests/cli/gallery-fuzz.bats tests/cli/service-fuzz.bats
