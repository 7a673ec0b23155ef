# Every C test is a GLib test program; every other test is a Bats file. Both
# speak TAP. A program that only helps a test goes in noinst_PROGRAMS.
LDADD = libsrcirls/libsrcirls.la
TESTS = $(BATS_TESTS) $(check_PROGRAMS)
TEST_EXTENSIONS = .bats

LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = $(top_srcdir)/%D%/support/run-test .
BATS_LOG_DRIVER = $(LOG_DRIVER)
BATS_LOG_COMPILER = $(LOG_COMPILER)

EXTRA_DIST += $(BATS_TESTS) \
	%D%/support/helpers.bash \
	%D%/support/lsan.supp \
	%D%/support/run-test \
	%D%/support/with-sanitizer

clean-local:
	rm -rf %D%/scratch
