noinst_PROGRAMS += %D%/synthesise
