#include "solver/kernels.h"

#ifdef __x86_64__
#define KERNELS srcirls_kernels_avx512
#define LANES 16
#define TARGET \
  __attribute__ ((target ("avx512f,avx512bw,avx512vl,avx512vnni,fma")))
#include "solver/kernels-template.h"
#endif
