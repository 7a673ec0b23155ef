# Every C test is a GLib test program; every other test is a Bats file. Both
# speak TAP. A program that only helps a test goes in noinst_PROGRAMS.
LDADD = $(TOOL_LIBS)
TESTS = $(BATS_TESTS) $(check_PROGRAMS)
TEST_EXTENSIONS = .bats

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = $(top_srcdir)/%D%/support/run-test .
BATS_LOG_DRIVER = $(LOG_DRIVER)
BATS_LOG_COMPILER = $(LOG_COMPILER)

# Not through libtool, which would add $(LIBS): any program may inherit them.
preloads = %D%/support/asan-glib.so %D%/support/mock-webcam.so %D%/support/tsan-glib.so
all-local: $(preloads)
CLEANFILES += $(preloads)
$(preloads): %.so: %.c
	@$(MKDIR_P) $(@D)
	$(AM_V_CCLD)$(CC) -D_GNU_SOURCE $(CORE_CFLAGS) $(WARNING_CFLAGS) -O2 -shared -fPIC -o $@ $<

BATS_TESTS += %D%/cli/harness.bats

EXTRA_DIST += $(BATS_TESTS) \
	%D%/support/asan-glib.c \
	%D%/support/checkout.bash \
	%D%/support/helpers.bash \
	%D%/support/lsan.supp \
	%D%/support/mock-webcam.c \
	%D%/support/run-test \
	%D%/support/tsan-glib.c \
	%D%/support/tsan.supp \
	%D%/support/with-sanitizer \
	%D%/unit/scratch.h

clean-local:
	rm -rf %D%/scratch
