#include "base/pool.h"

void
srcirls_pool_init (SrcirlsPool *pool, GDestroyNotify free_workspace)
{
  g_mutex_init (&pool->lock);
  pool->idle = g_ptr_array_new_with_free_func (free_workspace);
}

void
srcirls_pool_clear (SrcirlsPool *pool)
{
  g_ptr_array_unref (pool->idle);
  g_mutex_clear (&pool->lock);
}

gpointer
srcirls_pool_take (SrcirlsPool *pool)
{
  gpointer workspace = NULL;

  g_mutex_lock (&pool->lock);
  if (pool->idle->len > 0)
    workspace = g_ptr_array_steal_index (pool->idle, pool->idle->len - 1);
  g_mutex_unlock (&pool->lock);
  return workspace;
}

void
srcirls_pool_give (SrcirlsPool *pool, gpointer workspace)
{
  g_mutex_lock (&pool->lock);
  g_ptr_array_add (pool->idle, workspace);
  g_mutex_unlock (&pool->lock);
}
