#include "plugin/mqtt/broker.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "input/secrets.h"

#define PLAIN_PORT 1883
#define TLS_PORT 8883

void
srcirls_mqtt_options_clear (SrcirlsMqttOptions *options)
{
  g_free (options->host);
  g_free (options->user);
  g_free (options->password_file);
  g_free (options->ca_file);
  g_free (options->cert_file);
  g_free (options->key_file);
}

static gboolean
check_readable (const gchar *path, GError **error)
{
  if (!path || access (path, R_OK) == 0)
    return TRUE;
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "Cannot read %s: %s", path,
      g_strerror (errno));
}

static gboolean
check_options (const SrcirlsMqttOptions *options, GError **error)
{
  const gchar *host = options->host;

  /* Not quoted, since a URL may hold a password. */
  if (!host || !*host ||
      (strpbrk (host, "/@: ") && !g_hostname_is_ip_address (host)))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "host takes only the broker's name or address: the rest goes in port, "
        "user, password-file and tls");
  if (options->password_file && !options->user)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "password-file needs a user");
  if (!options->cert_file != !options->key_file)
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "cert-file and key-file go together");
  return check_readable (options->ca_file, error) &&
      check_readable (options->cert_file, error) &&
      check_readable (options->key_file, error);
}

SrcirlsMqttBroker *
srcirls_mqtt_broker_new (const SrcirlsMqttOptions *options, GError **error)
{
  gboolean tls = options->tls || options->ca_file || options->cert_file;
  guint usual_port = tls ? TLS_PORT : PLAIN_PORT;
  gchar *password = NULL;

  if (!check_options (options, error))
    return NULL;
  if (options->password_file) {
    password = srcirls_secrets_read_password (options->password_file, error);
    if (!password)
      return NULL;
  } else if (options->user) {
    password = g_strdup (g_getenv (SRCIRLS_MQTT_PASSWORD_VARIABLE));
  }

  SrcirlsMqttBroker *broker = g_new (SrcirlsMqttBroker, 1);

  broker->password = password;
  broker->options = (SrcirlsMqttOptions){
    .host = g_strdup (options->host),
    .port = options->port ? options->port : usual_port,
    .user = g_strdup (options->user),
    .tls = tls,
    .ca_file = g_strdup (options->ca_file),
    .cert_file = g_strdup (options->cert_file),
    .key_file = g_strdup (options->key_file),
  };
  return broker;
}

void
srcirls_mqtt_broker_free (SrcirlsMqttBroker *broker)
{
  srcirls_mqtt_options_clear (&broker->options);
  g_free (broker->password);
  g_free (broker);
}
