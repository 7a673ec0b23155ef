EXTRA_DIST += %D%/run %D%/requirements.txt docs/benchmarks/paper.md docs/benchmarks/paper-dimensions.svg \
	%D%/benchmark.py %D%/experiments.py %D%/plots.py %D%/product.py %D%/protocol.py
BATS_TESTS += tests/cli/yale.bats
dist_doc_DATA += docs/method.md docs/coefficients.svg
