# Every C test is a GLib test program; every other test is a Bats file.
LDADD = libsrcirls/libsrcirls.la
TESTS = $(check_PROGRAMS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
