/* Frigate's HTTP API, for one thread. It logs in when Frigate asks for that. */
#pragma once

#include <gio/gio.h>

#include "input/address.h"
#include "service/frigate/frigate-messages.h"

typedef struct _FrigateApi FrigateApi;

/* Both arguments must outlive it. The address has no slash at its end. */
FrigateApi *frigate_api_new (
    const SrcirlsAddress *address, GCancellable *cancellable);
void frigate_api_free (FrigateApi *self);

FrigateConfig *frigate_api_get_config (FrigateApi *self, GError **error);

/* A @name of NULL clears the label. An event that Frigate no longer has is no
 * error. SRCIRLS_ERROR_INVALID means that another attempt would fail too. */
gboolean frigate_api_set_label (FrigateApi *self, const gchar *event,
    const gchar *name, gdouble score, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrigateApi, frigate_api_free)
