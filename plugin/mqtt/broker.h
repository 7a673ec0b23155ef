/* Where a broker is, and how to get in. */
#pragma once

#include <glib.h>

#define SRCIRLS_MQTT_PASSWORD_VARIABLE "SRCIRLS_MQTT_PASSWORD"

/* Each string may be NULL. */
typedef struct {
  gchar *host;
  guint port; /* 0 for MQTT's own, with or without TLS */
  gchar *user;
  gchar *password_file;
  gboolean tls;
  gchar *ca_file;
  gchar *cert_file;
  gchar *key_file;
} SrcirlsMqttOptions;

typedef struct {
  SrcirlsMqttOptions options; /* with `port` and `tls` settled */
  gchar *password;            /* or NULL; never to be logged */
} SrcirlsMqttBroker;

/* Frees the strings. */
void srcirls_mqtt_options_clear (SrcirlsMqttOptions *options);

/* Checks and copies @options, and reads the password. Opens no socket. */
SrcirlsMqttBroker *srcirls_mqtt_broker_new (
    const SrcirlsMqttOptions *options, GError **error);
void srcirls_mqtt_broker_free (SrcirlsMqttBroker *broker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsMqttBroker, srcirls_mqtt_broker_free)
