/* A neural network that the whole process shares. It is compiled once more for
 * each thread that calls at the same time, up to the number of processors. */
#pragma once

#include "model/runtime.h"

typedef struct _SrcirlsNetwork SrcirlsNetwork;

/* The network of @spec, which lives as long as the process: pipelines that stop
 * and start pay for it once. Nothing is compiled before the first borrowing. */
SrcirlsNetwork *srcirls_network_get (const SrcirlsNetworkSpec *spec);

/* A session to run and then give back. Waits if all are busy. */
SrcirlsSession *srcirls_network_borrow (
    SrcirlsNetwork *network, GError **error);
void srcirls_network_give_back (
    SrcirlsNetwork *network, SrcirlsSession *session);

/* Compiles now, so that a bad model or device is reported at once. Costs
 * nothing once that is done. */
gboolean srcirls_network_prepare (SrcirlsNetwork *network, GError **error);

/* From now on, that compiles a network for this many threads at once. */
void srcirls_network_expect_callers (guint count);

/* srcirls_model_checksum() of its files, as they were at the first call. */
const gchar *srcirls_network_checksum (SrcirlsNetwork *network, GError **error);
