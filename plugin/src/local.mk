plugin_libgstsrcirls_la_SOURCES += %D%/gstsrcirlssrc.c
