EXTRA_DIST += %D%/lib %D%/requirements %D%/run %D%/setup %D%/test
