# SRCIRLS_LIBRARY: sets SRCIRLS_LIBS, which links a program to our library.
# Naming the .la would make libtool wrap each program in a script, and write the
# build folder's path into it. The relative run paths serve the build folder.
AC_DEFUN([SRCIRLS_LIBRARY], [
  SRCIRLS_LIBS='-Wl,-Llib/srcirls,--push-state,--no-as-needed,-lsrcirls,--pop-state'
  SRCIRLS_LIBS="$SRCIRLS_LIBS -Wl,-rpath,'\$\$ORIGIN/../lib/srcirls:\$\$ORIGIN/../../lib/srcirls:\$(pkglibdir)'"
  AC_SUBST([SRCIRLS_LIBS], ["$SRCIRLS_LIBS \$(CORE_LIBS) -lm"])
  AC_CONFIG_COMMANDS([library-link], [mkdir -p lib && ln -sfn ../libsrcirls/.libs lib/srcirls])
])
