/* Keeps a history's folder to one process. The claim ends with the process,
 * however that ends. */
#pragma once

#include <glib.h>

typedef struct _SrcirlsClaim SrcirlsClaim;

/* Makes @folder if need be, for its owner alone. @holder is what another
 * process is told when it is refused, such as a command line. */
SrcirlsClaim *srcirls_claim_take (
    const gchar *folder, const gchar *holder, GError **error);
void srcirls_claim_free (SrcirlsClaim *self);

/* If the folder has been deleted or replaced, claims the one that has its name
 * now. */
gboolean srcirls_claim_renew (SrcirlsClaim *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsClaim, srcirls_claim_free)
