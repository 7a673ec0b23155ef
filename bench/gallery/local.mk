noinst_PROGRAMS += %D%/synthesise
EXTRA_DIST += %D%/run %D%/encode.py
