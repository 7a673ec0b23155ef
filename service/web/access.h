/* Who may come in: those with the owner's key or the view-only key, or with a
 * login cookie made from one. Any thread may call. */
#pragma once

#include "service/web/request.h"

/* An invitation logs the owner in once, as this field of a GET of the page. */
#define WEB_INVITATION_FIELD "login"
#define WEB_INVITATION_MINUTES 10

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

/* The view-only key is in the file KEY_FILE.view, if there is one. Another key,
 * or none, ends the viewers' logins. The second call returns the new key. */
gboolean web_access_reload_view_key (WebAccess *self, GError **error);
gchar *web_access_make_view_key (WebAccess *self, GError **error);
gboolean web_access_remove_view_key (WebAccess *self, GError **error);
gboolean web_access_has_view_key (WebAccess *self);

/* A new invitation if this is the first start, at which the key was made;
 * otherwise NULL. */
gchar *web_access_invite (WebAccess *self);

/* Each call may be a guess, so call each once for a request: the first when its
 * head has come, the second when all of it has. They wait where the client has
 * guessed too often. @error is not optional; FALSE without it means that the
 * key is missing or wrong. They set the request's `is_viewer`. */
gboolean web_access_check_head (
    WebAccess *self, WebRequest *request, GError **error);
gboolean web_access_check_fields (
    WebAccess *self, WebRequest *request, GError **error);

/* Both add a cookie to the reply. A logout that fails replaces the reply. */
void web_access_log_in (WebAccess *self, WebRequest *request);
void web_access_log_out (WebAccess *self, WebRequest *request);
