/* Compiled networks, kept between runs in the user's cache folder. An entry is
 * whole or absent, and a cache that cannot be used only costs time. */
#pragma once

#include "model/runtime.h"

/* The path of the entry for @spec, by the present content of its files.
 * @compiler stands for all else that the result depends on. NULL if a file
 * cannot be read. */
gchar *srcirls_blob_cache_entry (
    const SrcirlsNetworkSpec *spec, const gchar *compiler);

/* NULL if the entry is missing or damaged. */
GBytes *srcirls_blob_cache_load (const gchar *entry);

void srcirls_blob_cache_store (
    const gchar *entry, const gchar *blob, gsize size);
