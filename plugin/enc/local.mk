plugin_libgstsrcirls_la_SOURCES += %D%/gstsrcirlsenc.c
