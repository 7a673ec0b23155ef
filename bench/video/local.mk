EXTRA_DIST += %D%/run %D%/requirements.txt docs/benchmarks/video.md \
	%D%/accuracy.py %D%/benchmark.py %D%/contenders.py %D%/cost.py \
	%D%/dlib_loop.py %D%/peer_loop.py %D%/plain_loop.py
BATS_TESTS += tests/cli/bench-video.bats
