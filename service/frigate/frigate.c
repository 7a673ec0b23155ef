#include "service/frigate/frigate.h"

#include "base/processors.h"
#include "gallery-tools/common/console.h"
#include "service/configuration.h"
#include "service/frigate/frigate-private.h"

/* Seconds for which the gate stays open after an event. */
#define HOLD_TIME 1.0

/* How long stopping waits for the last labels, and then for the threads. */
#define GOODBYE (2 * G_TIME_SPAN_SECOND)

static const struct {
  const gchar *failure, *relief;
} duties[] = {
  [FRIGATE_READING] = { "cannot read its cameras", "it answers again" },
  [FRIGATE_LABELLING] = { "cannot set a name", "names are set again" },
  [FRIGATE_LISTENING] = { "cannot reach the broker",
      "the broker answers again" },
};

GMutex frigate_lock;
static Frigate *current; /* the main thread changes it, under the lock */

static void
view_free (gpointer view)
{
  frigate_scene_free (((FrigateView *) view)->scene);
  g_free (view);
}

static void
frigate_clear (gpointer data)
{
  Frigate *self = data;

  frigate_settings_unref (self->settings);
  g_object_unref (self->stop);
  g_cond_clear (&self->changed);
  g_clear_pointer (&self->config, frigate_config_free);
  g_hash_table_unref (self->views);
  g_queue_clear_full (&self->labels, frigate_label_free);
  for (gsize i = 0; i < FRIGATE_N_DUTIES; i++)
    g_free (self->causes[i]);
}

void
frigate_report (Frigate *self, FrigateDuty duty, const GError *error)
{
  const gchar *cause = error ? error->message : NULL;

  if (g_strcmp0 (cause, self->causes[duty]) == 0 ||
      g_cancellable_is_cancelled (self->stop))
    return;
  if (cause)
    srcirls_warn ("Frigate: %s: %s", duties[duty].failure, cause);
  else
    srcirls_warn ("Frigate: %s", duties[duty].relief);
  g_free (self->causes[duty]);
  self->causes[duty] = g_strdup (cause);
}

gchar *
frigate_describe_trouble (void)
{
  FRIGATE_HOLD_LOCK;
  GString *lines = g_string_new (NULL);

  for (gsize i = 0; current && i < FRIGATE_N_DUTIES; i++)
    if (current->causes[i])
      g_string_append_printf (lines, "%ssrcirls %s: %s", lines->len ? "\n" : "",
          duties[i].failure, current->causes[i]);
  if (lines->len == 0 && current && current->config && !current->is_online)
    g_string_append (lines,
        "Frigate has not said that it is online, so its events get no names. "
        "Check that it uses the broker of [mqtt].");
  return g_string_free (lines, lines->len == 0);
}

static gboolean
announce_cameras (gpointer data)
{
  const Frigate *self = data;

  self->on_cameras (self->data);
  return G_SOURCE_REMOVE;
}

static gboolean
is_wanted (const FrigateSettings *settings, const FrigateCamera *camera)
{
  return camera->enabled &&
      (!settings->cameras ||
          g_strv_contains (
              (const gchar *const *) settings->cameras, camera->name));
}

/* A camera has a view if Frigate's events can tell of people on it. */
static gboolean
has_no_view (gpointer name, gpointer view, gpointer config)
{
  const FrigateCamera *camera = frigate_config_find (config, name);

  return !camera || !camera->enabled || !camera->tracks_people ||
      camera->width == 0;
}

static void
take_camera (Frigate *self, const FrigateCamera *camera)
{
  FrigateView *view = g_hash_table_lookup (self->views, camera->name);

  if (!view) {
    view = g_new0 (FrigateView, 1);
    view->scene = frigate_scene_new (frigate_queue_label, self);
    g_hash_table_insert (self->views, g_strdup (camera->name), view);
  }
  view->detects = camera->detects;
}

void
frigate_take_config (Frigate *self, FrigateConfig *config)
{
  if (g_cancellable_is_cancelled (self->stop) ||
      (self->config && frigate_config_equal (self->config, config))) {
    frigate_config_free (config);
    return;
  }
  g_clear_pointer (&self->config, frigate_config_free);
  self->config = config;
  self->config_serial++;
  for (guint i = 0; i < config->cameras->len; i++)
    take_camera (self, &g_array_index (config->cameras, FrigateCamera, i));
  g_hash_table_foreach_remove (self->views, has_no_view, config);
  for (GStrv name = self->settings->cameras; name && *name; name++)
    if (**name && !frigate_config_find (config, *name))
      srcirls_warn ("Frigate: it has no camera named %s", *name);
  g_cond_broadcast (&self->changed);
  g_idle_add (announce_cameras, self);
}

static gpointer
end_thread (Frigate *self)
{
  g_mutex_lock (&frigate_lock);
  self->n_threads--;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&frigate_lock);
  g_atomic_rc_box_release_full (self, frigate_clear);
  return NULL;
}

static gpointer
run_caller (gpointer self)
{
  frigate_call (self);
  return end_thread (self);
}

static gpointer
run_listener (gpointer self)
{
  frigate_listen (self);
  return end_thread (self);
}

static void
start_thread (Frigate *self, GThreadFunc run)
{
  self->n_threads++;
  g_thread_unref (
      g_thread_new ("frigate", run, g_atomic_rc_box_acquire (self)));
}

static Frigate *
start (FrigateSettings *settings, void (*on_cameras) (gpointer), gpointer data)
{
  Frigate *self = g_atomic_rc_box_new (Frigate);

  *self = (Frigate){
    .settings = frigate_settings_ref (settings),
    .stop = g_cancellable_new (),
    .on_cameras = on_cameras,
    .data = data,
    .views = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, view_free),
  };
  g_cond_init (&self->changed);
  start_thread (self, run_caller);
  start_thread (self, run_listener);
  return self;
}

static void
stop (Frigate *self)
{
  gint64 deadline = g_get_monotonic_time () + GOODBYE;

  while ((self->is_sending || self->labels.length > 0) &&
      g_cond_wait_until (&self->changed, &frigate_lock, deadline))
    continue;
  g_cancellable_cancel (self->stop);
  g_cond_broadcast (&self->changed);
  deadline = g_get_monotonic_time () + GOODBYE;
  while (self->n_threads > 0 &&
      g_cond_wait_until (&self->changed, &frigate_lock, deadline))
    continue;
  while (g_idle_remove_by_data (self))
    continue;
  g_atomic_rc_box_release_full (self, frigate_clear);
}

static gboolean
is_followed (const FrigateSettings *settings)
{
  return current && settings &&
      srcirls_fingerprint_equal (&current->settings->all, &settings->all);
}

void
frigate_follow (
    FrigateSettings *settings, void (*on_cameras) (gpointer), gpointer data)
{
  FRIGATE_HOLD_LOCK;

  if (is_followed (settings))
    return;
  if (current)
    stop (g_steal_pointer (&current));
  if (settings)
    current = start (settings, on_cameras, data);
}

static gboolean
has_uri (const WatchGroup *group)
{
  for (guint i = 0; i < group->entries->len; i++)
    if (g_str_equal (g_array_index (group->entries, WatchEntry, i).key, "uri"))
      return TRUE;
  return FALSE;
}

/* Until Frigate has answered, a stream is taken to have its camera's name. */
static void
add_uri (const FrigateSettings *settings, const FrigateConfig *config,
    WatchGroup *group)
{
  const gchar *name = watch_camera_name (group);
  const FrigateCamera *camera = frigate_config_find (config, name);
  WatchEntry uri = { group->line, g_strdup ("uri"),
    frigate_settings_locate (settings,
        config ? config->restream_port : FRIGATE_RESTREAM_PORT,
        camera && camera->stream ? camera->stream : name) };

  g_array_append_val (group->entries, uri);
}

static void
add_group (GArray *groups, const FrigateCamera *camera)
{
  guint n_cameras = 0;

  for (guint i = 0; i < groups->len; i++) {
    const gchar *name =
        watch_camera_name (&g_array_index (groups, WatchGroup, i));

    if (g_strcmp0 (name, camera->name) == 0)
      return;
    n_cameras += name != NULL;
  }

  g_autofree gchar *name = g_strconcat ("camera ", camera->name, NULL);

  if (!camera->stream)
    srcirls_warn ("Frigate: it does not restream %s; add that camera to its "
                  "go2rtc streams, or give its uri in [%s]",
        camera->name, name);
  else if (n_cameras < WATCH_MAX_CAMERAS)
    watch_keyfile_add_group (groups, name, 0);
}

void
frigate_supply_cameras (const FrigateSettings *settings, GArray *groups)
{
  FRIGATE_HOLD_LOCK;
  const FrigateConfig *config = is_followed (settings) ? current->config : NULL;

  for (guint i = 0; config && i < config->cameras->len; i++) {
    const FrigateCamera *camera =
        &g_array_index (config->cameras, FrigateCamera, i);

    if (is_wanted (settings, camera))
      add_group (groups, camera);
  }
  for (guint i = 0; settings && i < groups->len; i++) {
    WatchGroup *group = &g_array_index (groups, WatchGroup, i);

    if (watch_camera_name (group) && !has_uri (group))
      add_uri (settings, config, group);
  }
}

static FrigateView *
find_view (const gchar *camera)
{
  return current ? g_hash_table_lookup (current->views, camera) : NULL;
}

gboolean
frigate_has_camera (const gchar *camera)
{
  FRIGATE_HOLD_LOCK;

  return find_view (camera) != NULL;
}

SrcirlsTrigger
frigate_read_trigger (const gchar *camera, gdouble lag)
{
  FRIGATE_HOLD_LOCK;
  const FrigateView *view = find_view (camera);

  if (!view)
    return SRCIRLS_TRIGGER_NONE;
  if (frigate_scene_is_occupied (
          view->scene, HOLD_TIME + lag, srcirls_monotonic_time ()))
    return SRCIRLS_TRIGGER_ACTIVE;
  return current->is_online && view->detects && !view->is_down
      ? SRCIRLS_TRIGGER_STILL
      : SRCIRLS_TRIGGER_NONE;
}

void
frigate_see (
    const gchar *camera, const SrcirlsState *state, gint width, gint height)
{
  FRIGATE_HOLD_LOCK;
  const FrigateView *view = find_view (camera);

  if (view)
    frigate_scene_see (
        view->scene, state, width, height, srcirls_monotonic_time ());
}

void
frigate_forget_tracks (const gchar *camera)
{
  FRIGATE_HOLD_LOCK;
  const FrigateView *view = find_view (camera);

  if (view)
    frigate_scene_forget_tracks (view->scene);
}

gchar *
frigate_find_event (const gchar *camera, guint track)
{
  FRIGATE_HOLD_LOCK;
  const FrigateView *view = find_view (camera);

  return view ? g_strdup (frigate_scene_find_event (view->scene, track)) : NULL;
}

gchar *
frigate_link_clip (const gchar *event)
{
  FRIGATE_HOLD_LOCK;

  return current && event && frigate_is_identifier (event)
      ? g_strdup_printf (
            "%s/api/events/%s/clip.mp4", current->settings->link, event)
      : NULL;
}

void
frigate_correct (const gchar *event, const gchar *name)
{
  FRIGATE_HOLD_LOCK;
  GHashTableIter views;
  gpointer view;

  if (!current || !event || !frigate_is_identifier (event))
    return;
  g_hash_table_iter_init (&views, current->views);
  while (g_hash_table_iter_next (&views, NULL, &view))
    frigate_scene_leave_to_user (((FrigateView *) view)->scene, event);
  frigate_queue_label (event, name, 1, current);
}
