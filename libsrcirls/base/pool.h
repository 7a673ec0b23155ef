/* Workspaces that threads borrow, so that a shared object needs no lock while
 * it computes, and allocates only when more threads call than ever before. */
#pragma once

#include <glib.h>

typedef struct {
  GMutex lock;
  GPtrArray *idle;
} SrcirlsPool;

void srcirls_pool_init (SrcirlsPool *pool, GDestroyNotify free_workspace);
void srcirls_pool_clear (SrcirlsPool *pool);

/* The workspace given back last, or NULL: the caller then makes one. */
gpointer srcirls_pool_take (SrcirlsPool *pool);
void srcirls_pool_give (SrcirlsPool *pool, gpointer workspace);
