#include "model/layers.h"

#ifdef __x86_64__
#define KERNELS srcirls_layers_avx512
#define LANES 16
#define TARGET __attribute__ ((target ("avx512f,fma")))
#include "model/layers-template.h"
#endif
