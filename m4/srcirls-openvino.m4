# SRCIRLS_OPENVINO: sets OPENVINO_CFLAGS and OPENVINO_LIBS, and the conditionals
# HAVE_OPENVINO and BUNDLE_OPENVINO.
AC_DEFUN([SRCIRLS_OPENVINO], [
  AC_ARG_WITH([openvino],
    [AS_HELP_STRING([--with-openvino@<:@=DIR@:>@],
      [run the models with the system's OpenVINO, or with the one that
       scripts/setup unpacked in DIR, which is then installed too
       @<:@default: the system's, if any@:>@])],
    [], [with_openvino=auto])
  AS_CASE([$with_openvino],
    [no], [openvino=none],
    [yes|auto], [
      PKG_CHECK_MODULES([OPENVINO], [openvino], [openvino=system], [
        AS_IF([test "x$with_openvino" = xyes], [AC_MSG_ERROR([$OPENVINO_PKG_ERRORS])])
        openvino=none])],
    [
      AS_IF([test -e "$with_openvino/libs/libopenvino_c.so"], [],
        [AC_MSG_ERROR([no OpenVINO in $with_openvino; scripts/setup unpacks one])])
      openvino=bundled
      OPENVINO_DIR=`cd "$with_openvino" && pwd`
      # Through a link in the build folder, since make and libtool split a
      # path at its spaces.
      OPENVINO_CFLAGS='-isystem openvino/include'
      # The relative entries serve the build folder, so that no installed file
      # names the folder it was built in.
      OPENVINO_LIBS="-Wl,-Lopenvino/libs,-rpath-link,openvino/libs"
      # libtool puts these before our archives, where nothing needs them yet.
      OPENVINO_LIBS="$OPENVINO_LIBS -Wl,--push-state,--no-as-needed,-lopenvino_c,--pop-state"
      OPENVINO_LIBS="$OPENVINO_LIBS -Wl,-rpath,'\$(pkglibdir):\$\$ORIGIN/../lib/srcirls:\$\$ORIGIN/../../lib/srcirls'"
    ])
  AC_SUBST([OPENVINO_DIR])
  AC_CONFIG_COMMANDS([openvino-links], [
    rm -f openvino lib/srcirls
    if test -n "$openvino_dir"; then
      mkdir -p lib && ln -s "$openvino_dir" openvino && ln -s ../openvino/libs lib/srcirls
    fi], [openvino_dir='$OPENVINO_DIR'])
  AM_CONDITIONAL([HAVE_OPENVINO], [test "x$openvino" != xnone])
  AM_CONDITIONAL([BUNDLE_OPENVINO], [test "x$openvino" = xbundled])
  AS_IF([test "x$openvino" = xnone],
    [AC_MSG_NOTICE([building without OpenVINO: only the model-free projections will work])])
])
