#include "solver/kernels.h"

#ifdef __x86_64__
#define KERNELS srcirls_kernels_avx2
#define LANES 8
#define TARGET __attribute__ ((target ("avx2,fma")))
#include "solver/kernels-template.h"
#endif
