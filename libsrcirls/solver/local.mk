libsrcirls_libsrcirls_la_SOURCES += \
	%D%/barrier.c \
	%D%/blas.c %D%/blas.h \
	%D%/dense.c \
	%D%/gauss-seidel.c %D%/gauss-seidel.h \
	%D%/gpsr.c \
	%D%/kernels.c %D%/kernels.h %D%/kernels-template.h \
	%D%/kernels-avx2.c %D%/kernels-avx512.c \
	%D%/method.c %D%/method.h \
	%D%/nearest.c \
	%D%/screen.c %D%/screen.h \
	%D%/solver.c %D%/solver.h \
	%D%/subproblem.c %D%/subproblem.h \
	%D%/working-set.c

check_PROGRAMS += tests/unit/solver tests/unit/solver-blas tests/unit/solver-kernels
EXTRA_DIST += tests/unit/solver-samples.h
BATS_TESTS += tests/cli/solvers.bats
dist_doc_DATA += docs/solvers.md
