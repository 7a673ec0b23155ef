EXTRA_DIST += %D%/lib %D%/requirements %D%/stages \
	%D%/check %D%/demo %D%/in-debian-13 %D%/package \
	%D%/run %D%/setup %D%/test
BATS_TESTS += tests/cli/demo.bats tests/cli/scripts.bats
