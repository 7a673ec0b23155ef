#include "model/layers.h"

#ifdef __x86_64__
#define KERNELS srcirls_layers_avx2
#define LANES 8
#define TARGET __attribute__ ((target ("avx2,fma")))
#include "model/layers-template.h"
#endif
