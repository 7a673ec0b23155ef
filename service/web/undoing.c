#include "service/web/undoing.h"

#include "service/web/request.h"

/* Each may hold a file open. Past this, the oldest can no longer be undone. */
#define MAX_OFFERS 32

typedef struct {
  guint64 token;
  SrcirlsFile *before;
  gint64 expiry; /* monotonic */
} Offer;

struct _WebUndoing {
  WebGalleries *galleries;
  SrcirlsHistory *history;
  guint timer;

  GMutex lock;
  GQueue offers; /* Offer, the oldest first */
};

static void
offer_free (gpointer data)
{
  Offer *offer = data;

  g_clear_pointer (&offer->before, srcirls_file_close);
  g_free (offer);
}

static void
drop_expired (WebUndoing *self)
{
  const Offer *oldest;

  while ((oldest = g_queue_peek_head (&self->offers)) &&
      (self->offers.length > MAX_OFFERS ||
          oldest->expiry < g_get_monotonic_time ()))
    offer_free (g_queue_pop_head (&self->offers));
}

/* The main thread does not wait for an undoing that is under way. */
static gboolean
on_timer (gpointer data)
{
  WebUndoing *self = data;

  if (g_mutex_trylock (&self->lock)) {
    drop_expired (self);
    g_mutex_unlock (&self->lock);
  }
  return G_SOURCE_CONTINUE;
}

WebUndoing *
web_undoing_new (WebGalleries *galleries, SrcirlsHistory *history)
{
  WebUndoing *self = g_new0 (WebUndoing, 1);

  self->galleries = galleries;
  self->history = history;
  g_mutex_init (&self->lock);
  self->timer = g_timeout_add_seconds (1, on_timer, self);
  return self;
}

void
web_undoing_free (WebUndoing *self)
{
  g_source_remove (self->timer);
  g_queue_clear_full (&self->offers, offer_free);
  g_mutex_clear (&self->lock);
  g_free (self);
}

guint64
web_undoing_make_token (void)
{
  return (guint64) g_random_int () << 32 | g_random_int () | 1;
}

void
web_undoing_offer (
    WebUndoing *self, guint64 token, SrcirlsFile *before, JsonObject *reply)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *text = g_strdup_printf (SRCIRLS_PERSON_ID_FORMAT, token);
  Offer offer = { token, before,
    g_get_monotonic_time () + SRCIRLS_UNDO_SECONDS * G_TIME_SPAN_SECOND };

  g_queue_push_tail (&self->offers, g_memdup2 (&offer, sizeof offer));
  drop_expired (self);
  json_object_set_string_member (reply, "undo", text);
  json_object_set_int_member (reply, "undo_seconds", SRCIRLS_UNDO_SECONDS);
}

static gboolean
undo_in_gallery (WebUndoing *self, Offer *offer, GError **error)
{
  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (self->galleries, error);

  if (!draft ||
      !srcirls_draft_undo (draft, offer->token, offer->before, error) ||
      !web_galleries_save (self->galleries, draft, NULL, NULL, error))
    return FALSE;
  g_clear_pointer (&draft, srcirls_draft_free);
  g_clear_pointer (&offer->before, srcirls_file_close);
  return TRUE;
}

static gint
compare_token (gconstpointer offer, gconstpointer token)
{
  return ((const Offer *) offer)->token != *(const guint64 *) token;
}

/* An offer that fails stays, so that the user can try again. */
gboolean
web_undoing_undo (WebUndoing *self, guint64 token, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  drop_expired (self);

  GList *link = g_queue_find_custom (&self->offers, &token, compare_token);
  Offer *offer = link ? link->data : NULL;

  if (!offer)
    return web_fail (error, MHD_HTTP_GONE, "it is too late to undo that");
  if ((offer->before && !undo_in_gallery (self, offer, error)) ||
      (self->history && !srcirls_history_undo (self->history, token, error)))
    return FALSE;
  g_queue_delete_link (&self->offers, link);
  offer_free (offer);
  return web_galleries_update_history (self->galleries, error);
}
