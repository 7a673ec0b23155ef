/* Who may come in: those with the key, or with a login cookie made from it. Any
 * thread may call. */
#pragma once

#include "service/web/request.h"

typedef struct _WebAccess WebAccess;

/* Makes @key_file if it is missing. @port keeps the cookies of two servers on
 * one host apart, and @tls keeps them off plain HTTP. No error quotes the key.
 */
WebAccess *web_access_new (
    const gchar *key_file, guint port, gboolean tls, GError **error);
void web_access_free (WebAccess *self);

/* Reads the key file again, or makes it again, and changes nothing else. */
gchar *web_access_load_key (WebAccess *self, GError **error);

/* Another key than the present one ends all logins. */
void web_access_set_key (WebAccess *self, const gchar *key);

/* Each call may be a guess, so call each once for a request: the first when its
 * head has come, the second when all of it has. They wait where the client has
 * guessed too often. @error is not optional; FALSE without it means that the
 * key is missing or wrong.
 */
gboolean web_access_check_head (
    WebAccess *self, const WebRequest *request, GError **error);
gboolean web_access_check_fields (
    WebAccess *self, const WebRequest *request, GError **error);

/* Both add a cookie to the reply. A logout that fails replaces the reply. */
void web_access_log_in (WebAccess *self, WebRequest *request);
void web_access_log_out (WebAccess *self, WebRequest *request);
