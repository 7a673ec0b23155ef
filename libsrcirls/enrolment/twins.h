/* The same person under two names. */
#pragma once

#include "gallery/writer.h"

typedef struct {
  const gchar *name, *other; /* borrowed from the entries */
} SrcirlsTwins;

/* Returns a SrcirlsTwins for each name in the set @changed that has a twin: its
 * nearest, and each pair once. @content has its entries sorted and
 * projected. Without a model, none is found. */
GArray *srcirls_find_twins (const SrcirlsContent *content, GHashTable *changed);
