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
      # It is installed beside our library. The second entry serves the build folder.
      OPENVINO_LIBS="-Wl,-Lopenvino/libs,--push-state,--no-as-needed,-lopenvino_c,--pop-state"
      OPENVINO_LIBS="$OPENVINO_LIBS -Wl,-rpath,'\$\$ORIGIN:\$\$ORIGIN/../../openvino/libs'"
    ])
  AC_SUBST([OPENVINO_DIR])
  AC_CONFIG_COMMANDS([openvino-link], [
    rm -f openvino
    test -z "$openvino_dir" || ln -s "$openvino_dir" openvino], [openvino_dir='$OPENVINO_DIR'])
  AM_CONDITIONAL([HAVE_OPENVINO], [test "x$openvino" != xnone])
  AM_CONDITIONAL([BUNDLE_OPENVINO], [test "x$openvino" = xbundled])
  AS_IF([test "x$openvino" = xnone],
    [AC_MSG_NOTICE([building without OpenVINO: only the model-free projections will work])])
])
