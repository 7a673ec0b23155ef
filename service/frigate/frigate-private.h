/* What frigate.c shares with its two threads: the caller, which uses Frigate's
 * API, and the listener, which follows it on the broker. */
#pragma once

#include <gio/gio.h>

#include "service/frigate/frigate-messages.h"
#include "service/frigate/frigate-scene.h"
#include "service/frigate/frigate-settings.h"

/* What the broker has said of one camera. */
typedef struct {
  FrigateScene *scene;
  gboolean detects; /* detection is switched on */
  gboolean is_down; /* Frigate gets no video from it */
} FrigateView;

/* What can fail by itself. */
typedef enum {
  FRIGATE_READING,
  FRIGATE_LABELLING,
  FRIGATE_LISTENING,
  FRIGATE_N_DUTIES,
} FrigateDuty;

/* Reference-counted, since a thread that is looking up a name ends late. */
typedef struct {
  FrigateSettings *settings;
  GCancellable *stop;
  void (*on_cameras) (gpointer data);
  gpointer data;

  /* Under frigate_lock. */
  GCond changed;
  guint n_threads;
  FrigateConfig *config; /* NULL until Frigate has answered */
  guint config_serial;
  GHashTable *views; /* a camera's name to FrigateView */
  gboolean is_online;
  gint64 config_due, labels_due; /* monotonic */
  GQueue labels;                 /* those that wait to be sent */
  gboolean is_sending;
  gchar *causes[FRIGATE_N_DUTIES]; /* of failure; NULL where all is well */
} Frigate;

extern GMutex frigate_lock;

/* Holds the lock to the end of the block. */
#define FRIGATE_HOLD_LOCK                         \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = \
      g_mutex_locker_new (&frigate_lock)

/* The threads. Each returns once `stop` is cancelled. */
void frigate_call (Frigate *self);
void frigate_listen (Frigate *self);

/* With the lock. The first takes @config. The second is a FrigateLabelFunc. */
void frigate_take_config (Frigate *self, FrigateConfig *config);
void frigate_queue_label (
    const gchar *event, const gchar *name, gdouble score, gpointer frigate);
void frigate_label_free (gpointer label);

/* With the lock. Notes how @duty has gone, and prints that if it is news.
 * @error is NULL after a success. */
void frigate_report (Frigate *self, FrigateDuty duty, const GError *error);
