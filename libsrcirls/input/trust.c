#include "input/trust.h"

#include "base/error.h"

struct _SrcirlsTrust {
  GTlsDatabase parent;

  GTlsDatabase *issuers; /* NULL where a fingerprint alone decides */
  GPtrArray *pinned;     /* fingerprints, in lower-case hex */
  gboolean has_file;
  gchar *refusal; /* atomic; set once */
};

G_DEFINE_TYPE (SrcirlsTrust, srcirls_trust, G_TYPE_TLS_DATABASE)

static gchar *
fingerprint_of (GTlsCertificate *certificate)
{
  g_autoptr (GByteArray) der = NULL;

  g_object_get (certificate, "certificate", &der, NULL);
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, der->data, der->len);
}

static const gchar *
describe_faults (const SrcirlsTrust *self, GTlsCertificateFlags faults)
{
  if (!self->issuers)
    return "is not the one with the given fingerprint";
  if (faults & G_TLS_CERTIFICATE_UNKNOWN_CA)
    return self->has_file ? "is not in ca-file, nor signed by one that is"
                          : "is self-signed, or its issuer is unknown";
  if (faults & G_TLS_CERTIFICATE_BAD_IDENTITY)
    return "is for another host name";
  if (faults & (G_TLS_CERTIFICATE_EXPIRED | G_TLS_CERTIFICATE_NOT_ACTIVATED))
    return "has expired, or is not valid yet";
  return "is revoked, weak or faulty";
}

/* A certificate that the user has named is the camera's, whatever name and
 * dates it bears: few cameras know their address or the time. */
static GTlsCertificateFlags
srcirls_trust_verify_chain (GTlsDatabase *database, GTlsCertificate *chain,
    const gchar *purpose, GSocketConnectable *identity,
    GTlsInteraction *interaction, GTlsDatabaseVerifyFlags flags,
    GCancellable *cancellable, GError **error)
{
  SrcirlsTrust *self = SRCIRLS_TRUST (database);
  g_autofree gchar *fingerprint = fingerprint_of (chain);

  if (g_ptr_array_find_with_equal_func (
          self->pinned, fingerprint, g_str_equal, NULL))
    return 0;

  GTlsCertificateFlags faults = self->issuers
      ? g_tls_database_verify_chain (self->issuers, chain, purpose, identity,
            interaction, flags, cancellable, error)
      : G_TLS_CERTIFICATE_UNKNOWN_CA;

  if (faults) {
    gchar *refusal = g_strdup_printf (
        "the server's certificate %s; if you know it to be the camera's, trust "
        "it with ca-file=FILE or fingerprint=%s",
        describe_faults (self, faults), fingerprint);

    if (!g_atomic_pointer_compare_and_exchange (&self->refusal, NULL, refusal))
      g_free (refusal);
  }
  return faults;
}

gchar *
srcirls_trust_explain_refusal (SrcirlsTrust *self)
{
  return g_strdup (g_atomic_pointer_get (&self->refusal));
}

static void
srcirls_trust_finalize (GObject *object)
{
  SrcirlsTrust *self = SRCIRLS_TRUST (object);

  g_clear_object (&self->issuers);
  g_ptr_array_unref (self->pinned);
  g_free (self->refusal);
  G_OBJECT_CLASS (srcirls_trust_parent_class)->finalize (object);
}

static void
srcirls_trust_class_init (SrcirlsTrustClass *class)
{
  G_OBJECT_CLASS (class)->finalize = srcirls_trust_finalize;
  G_TLS_DATABASE_CLASS (class)->verify_chain = srcirls_trust_verify_chain;
}

static void
srcirls_trust_init (SrcirlsTrust *self)
{
  self->pinned = g_ptr_array_new_with_free_func (g_free);
}

/* As OpenSSL or a browser prints it: in either case, with colons or spaces. */
static gboolean
pin_fingerprint (SrcirlsTrust *self, const gchar *text, GError **error)
{
  g_auto (GStrv) pairs = g_strsplit_set (text, ": ", -1);
  g_autofree gchar *digits = g_strjoinv (NULL, pairs);

  g_ptr_array_add (self->pinned, g_ascii_strdown (digits, -1));
  return g_regex_match_simple ("^[[:xdigit:]]{64}$", digits, 0, 0) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "the fingerprint is not a SHA-256, which has 64 hexadecimal digits");
}

static gboolean
pin_file (SrcirlsTrust *self, const gchar *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autolist (GTlsCertificate) certificates =
      g_tls_certificate_list_new_from_file (path, &failure);

  if (!certificates)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "%s: %s", path,
        failure ? failure->message
                : "it holds no certificate in the PEM format; convert it with "
                  "openssl x509 -inform DER");
  for (const GList *link = certificates; link; link = link->next)
    g_ptr_array_add (self->pinned, fingerprint_of (link->data));
  self->has_file = TRUE;
  self->issuers = g_tls_file_database_new (path, error);
  return self->issuers != NULL;
}

SrcirlsTrust *
srcirls_trust_new (const SrcirlsAddress *address, GError **error)
{
  g_autoptr (SrcirlsTrust) self = g_object_new (SRCIRLS_TYPE_TRUST, NULL);
  GTlsBackend *backend = g_tls_backend_get_default ();

  if (!srcirls_address_is_encrypted (address)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "ca-file and fingerprint need a uri that starts with rtsps:// or "
        "https://");
    return NULL;
  }
  if (!g_tls_backend_supports_tls (backend)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "for an encrypted connection, install the package glib-networking");
    return NULL;
  }
  if ((address->fingerprint &&
          !pin_fingerprint (self, address->fingerprint, error)) ||
      (address->ca_file && !pin_file (self, address->ca_file, error)))
    return NULL;
  if (self->pinned->len == 0)
    self->issuers = g_tls_backend_get_default_database (backend);
  return g_steal_pointer (&self);
}
