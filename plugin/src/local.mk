plugin_libgstsrcirls_la_SOURCES += %D%/gstsrcirlssrc.c

BATS_TESTS += tests/cli/element-src.bats
EXTRA_DIST += tests/cli/drive-src.py
