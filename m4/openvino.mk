# Installs the OpenVINO that configure was pointed to (srcirls-openvino.m4).

DISTCLEANFILES += openvino

if BUNDLE_OPENVINO
AM_DISTCHECK_CONFIGURE_FLAGS = --with-openvino='$(OPENVINO_DIR)'

install-exec-local:
	$(MKDIR_P) '$(DESTDIR)$(pkglibdir)' '$(DESTDIR)$(docdir)/openvino'
	find openvino/libs/ -type f -exec $(INSTALL_DATA) {} '$(DESTDIR)$(pkglibdir)' \;
	$(INSTALL_DATA) openvino/licenses/* '$(DESTDIR)$(docdir)/openvino'

uninstall-local:
	rm -rf '$(DESTDIR)$(pkglibdir)' '$(DESTDIR)$(docdir)/openvino'
endif
