# Every C test is a GLib test program; every other test is a Bats file. Both
# speak TAP. A program that only helps a test goes in noinst_PROGRAMS.
LDADD = libsrcirls/libsrcirls.la
TESTS = $(BATS_TESTS) $(check_PROGRAMS)
TEST_EXTENSIONS = .bats

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = $(top_srcdir)/%D%/support/run-test .
BATS_LOG_DRIVER = $(LOG_DRIVER)
BATS_LOG_COMPILER = $(LOG_COMPILER)

# -rpath makes libtool build a shared library that it does not install.
noinst_LTLIBRARIES += %D%/support/tsan-glib.la
tests_support_tsan_glib_la_SOURCES = %D%/support/tsan-glib.c
tests_support_tsan_glib_la_CFLAGS = $(WARNING_CFLAGS)
tests_support_tsan_glib_la_LDFLAGS = -module -avoid-version -rpath /nowhere -Wl,--as-needed

BATS_TESTS += %D%/cli/harness.bats

EXTRA_DIST += $(BATS_TESTS) \
	%D%/support/checkout.bash \
	%D%/support/helpers.bash \
	%D%/support/lsan.supp \
	%D%/support/run-test \
	%D%/support/tsan.supp \
	%D%/support/with-sanitizer

clean-local:
	rm -rf %D%/scratch
