/* These compile to SSE2 or NEON. */
#define KERNELS srcirls_layers_portable
#define LANES 4
#define TARGET
#include "model/layers-template.h"
