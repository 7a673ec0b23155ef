ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -include config.h -D_GNU_SOURCE -DG_LOG_DOMAIN=\"srcirls\" \
	-I$(top_srcdir)/libsrcirls -I$(top_srcdir) \
	$(CORE_CFLAGS) $(APP_CFLAGS) $(CURL_CFLAGS) $(PANGO_CFLAGS) \
	$(MOSQUITTO_CFLAGS) $(HARNESS_CFLAGS) $(ANALYTICS_CFLAGS) $(OPENVINO_CFLAGS) \
	$(CODECPARSERS_CFLAGS) $(MICROHTTPD_CFLAGS) $(SQLITE_CFLAGS) \
	$(AVFORMAT_CFLAGS) $(VIPS_CFLAGS) $(XML_CFLAGS) $(GMIME_CFLAGS)
AM_CFLAGS = -std=c11 -fno-semantic-interposition -fno-math-errno $(WARNING_CFLAGS) $(SANITIZER_CFLAGS)

# Each local.mk adds to these.
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
noinst_LTLIBRARIES =
libsrcirls_libsrcirls_la_SOURCES =
BUILT_SOURCES =
dist_doc_DATA = docs/contributing.md docs/installing.md
dist_man_MANS =
EXTRA_DIST = .clang-format .clang-tidy .eslintrc.json .shellcheckrc pyproject.toml \
	.dockerignore Containerfile examples/compose.yaml examples/start-container \
	tests/cli/docs/0.2.0 tests/cli/docs/0.3.0 tests/cli/docs/configurations.awk
BATS_TESTS =
CLEANFILES =
DISTCLEANFILES =

# A folder that GStreamer searches unasked, where the prefix has one.
plugindir = $(strip $(if $(filter /usr /usr/local,$(prefix)),$(SYSTEM_PLUGINDIR), \
	$(if $(filter $(HOME)/.local,$(prefix)),$(datadir)/gstreamer-1.0/plugins, \
	$(libdir)/gstreamer-1.0)))

# For the scripts: `make -s print-SOURCES`.
print-%:
	@printf '%s\n' $($*)

include m4/openvino.mk
include debian/local.mk
include libsrcirls/local.mk
include libsrcirls/base/local.mk
include libsrcirls/image/local.mk
include libsrcirls/input/local.mk
include libsrcirls/model/local.mk
include libsrcirls/face/local.mk
include libsrcirls/solver/local.mk
include libsrcirls/match/local.mk
include libsrcirls/projection/local.mk
include libsrcirls/gallery/local.mk
include libsrcirls/enrolment/local.mk
include libsrcirls/identity/local.mk
include libsrcirls/track/local.mk
include libsrcirls/stream/local.mk
include libsrcirls/live/local.mk
include plugin/local.mk
include plugin/overlay/local.mk
include plugin/mqtt/local.mk
include gallery-tools/common/local.mk
include gallery-tools/photo/local.mk
include gallery-tools/gallery/local.mk
include label/local.mk
include service/local.mk
include pipelines/local.mk
include examples/local.mk
include bench/paper/local.mk
include bench/solver/local.mk
include bench/video/local.mk
include bench/gallery/local.mk
include bench/networks/local.mk
include bench/strangers/local.mk
include scripts/local.mk
include tests/local.mk
