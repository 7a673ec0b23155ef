# SRCIRLS_SANITIZERS: sets SANITIZER_CFLAGS, and offers --enable-sanitizers.
AC_DEFUN([SRCIRLS_SANITIZERS], [
  AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers=LIST], [compile with -fsanitize=LIST])],
    [], [enable_sanitizers=no])
  AS_IF([test "x$enable_sanitizers" != xno], [
    SANITIZER_CFLAGS="-fsanitize=$enable_sanitizers -fno-sanitize-recover=all -fno-omit-frame-pointer"])
  AC_SUBST([SANITIZER_CFLAGS])
])
