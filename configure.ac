AC_INIT([srcirls], [0.3.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar dist-xz no-dist-gzip -Wall -Wno-portability])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O3 -g}"
AC_PROG_CC
AC_PROG_AWK
AC_PROG_MKDIR_P
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])
SRCIRLS_WARNINGS
SRCIRLS_SANITIZERS

PKG_CHECK_MODULES([CORE], [gio-2.0 >= 2.72 gio-unix-2.0 gstreamer-1.0 >= 1.22
  gstreamer-base-1.0 gstreamer-video-1.0 json-glib-1.0 openblas zlib
  libjpeg libxxhash >= 0.8])
PKG_CHECK_VAR([SYSTEM_PLUGINDIR], [gstreamer-1.0], [pluginsdir])
PKG_CHECK_MODULES([APP], [gstreamer-app-1.0 gstreamer-audio-1.0 gstreamer-pbutils-1.0])
PKG_CHECK_MODULES([CODECPARSERS], [gstreamer-codecparsers-1.0])
PKG_CHECK_MODULES([AVFORMAT], [libavformat libavcodec libavutil libswscale])
PKG_CHECK_MODULES([VIPS], [vips])
PKG_CHECK_VAR([VIPS_HOME], [vips], [prefix])
AC_DEFINE_UNQUOTED([VIPS_HOME], ["$VIPS_HOME"], [Where libvips is installed])
PKG_CHECK_MODULES([XML], [libxml-2.0])
PKG_CHECK_MODULES([MICROHTTPD], [libmicrohttpd])
PKG_CHECK_MODULES([GMIME], [gmime-3.0])
PKG_CHECK_MODULES([SQLITE], [sqlite3])
PKG_CHECK_VAR([GLIB_COMPILE_RESOURCES], [gio-2.0], [glib_compile_resources])
PKG_CHECK_MODULES([CURL], [libcurl])
PKG_CHECK_MODULES([PANGO], [pangocairo])
PKG_CHECK_MODULES([MOSQUITTO], [libmosquitto])
PKG_CHECK_MODULES([HARNESS], [gstreamer-check-1.0])
PKG_CHECK_MODULES([ANALYTICS], [gstreamer-analytics-1.0],
  [AC_DEFINE([HAVE_ANALYTICS], [1], [GstAnalytics is there])], [:])
SRCIRLS_OPENVINO
SRCIRLS_LIBRARY

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
