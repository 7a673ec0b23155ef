#include "service/web/recent.h"

#define MAX_EVENTS 100

typedef struct {
  gint64 id; /* Unix microseconds, made distinct */
  gchar *camera;
  SrcirlsEvent event;
  GArray *face; /* holds the event's */
} Entry;

struct _WebRecent {
  GMutex lock;
  GPtrArray *entries;
  gint64 last_id;
  guint64 counts[SRCIRLS_EVENT_LEAVE + 1];
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->camera);
  g_array_unref (entry->face);
  g_free (entry);
}

WebRecent *
web_recent_new (void)
{
  WebRecent *self = g_new0 (WebRecent, 1);

  g_mutex_init (&self->lock);
  self->entries = g_ptr_array_new_with_free_func (entry_free);
  return self;
}

void
web_recent_free (WebRecent *self)
{
  g_ptr_array_unref (self->entries);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
web_recent_add (WebRecent *self, const gchar *camera, const SrcirlsEvent *event)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = g_new (Entry, 1);
  SrcirlsFace face = *event->face;
  gint64 now = g_get_real_time ();

  self->last_id = MAX (self->last_id + 1, now);
  *entry =
      (Entry){ self->last_id, g_strdup (camera), *event, srcirls_faces_new () };
  face.portrait = NULL;
  srcirls_faces_append (entry->face, &face);
  entry->event.face = &g_array_index (entry->face, SrcirlsFace, 0);
  entry->event.timestamp = (gdouble) now / G_USEC_PER_SEC;

  if (self->entries->len == MAX_EVENTS)
    g_ptr_array_remove_index (self->entries, 0);
  g_ptr_array_add (self->entries, entry);
  self->counts[event->kind]++;
}

void
web_recent_list (WebRecent *self, gint64 after, JsonArray *list)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint i = 0; i < self->entries->len; i++) {
    const Entry *entry = self->entries->pdata[i];

    if (entry->id <= after)
      continue;

    JsonObject *object = json_object_new ();

    json_object_set_int_member (object, "id", entry->id);
    json_object_set_string_member (object, "camera", entry->camera);
    srcirls_event_add_to_json (&entry->event, object);
    json_array_add_object_element (list, object);
  }
}

void
web_recent_clear (WebRecent *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_ptr_array_set_size (self->entries, 0);
}

guint64
web_recent_count (WebRecent *self, SrcirlsEventKind kind)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->counts[kind];
}
