# The library is private and shared, so that a tool and the plugin that it loads
# have one copy of its networks, galleries and workers.
pkglib_LTLIBRARIES = %D%/libsrcirls.la
%C%_libsrcirls_la_LIBADD = $(CORE_LIBS) $(APP_LIBS) $(OPENVINO_LIBS) -lm
%C%_libsrcirls_la_LDFLAGS = -avoid-version -Wl,-Bsymbolic-functions

# Programs and the plugin link $(SRCIRLS_LIBS), from m4/srcirls-library.m4.
library_users = $(PROGRAMS) $(check_PROGRAMS) $(plugin_LTLIBRARIES)
$(library_users): pkglibdir.stamp | %D%/libsrcirls.la

# They hold $(pkglibdir), so `make install prefix=...` must relink them.
pkglibdir.stamp: FORCE
	@echo '$(pkglibdir)' | cmp -s - $@ || echo '$(pkglibdir)' >$@
FORCE:
CLEANFILES += pkglibdir.stamp
DISTCLEANFILES += lib/srcirls
