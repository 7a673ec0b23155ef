/* Decides whether a server's TLS certificate is trusted, and remembers why not,
 * which GStreamer's sources do not pass on. */
#pragma once

#include <gio/gio.h>

#include "input/address.h"

#define SRCIRLS_TYPE_TRUST (srcirls_trust_get_type ())
G_DECLARE_FINAL_TYPE (SrcirlsTrust, srcirls_trust, SRCIRLS, TRUST, GTlsDatabase)

/* Trusts what @address names or, if it names nothing, the system's issuers.
 * Fails on a fingerprint or a file that is none. */
SrcirlsTrust *srcirls_trust_new (const SrcirlsAddress *address, GError **error);

/* Why a certificate was refused and what to do, or NULL if none was. */
gchar *srcirls_trust_explain_refusal (SrcirlsTrust *self);
