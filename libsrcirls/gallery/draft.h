/* A gallery that is being made or changed. It holds the file's lock from start
 * to end, and nothing shows in the file before the commit. Crops stay on disk,
 * unless a fit or a calibration needs them. */
#pragma once

#include "gallery/writer.h"
#include "image/image.h"

typedef struct _SrcirlsDraft SrcirlsDraft;

/* A draft of the gallery at @path. @device is for the projection. */
SrcirlsDraft *srcirls_draft_open (
    const gchar *path, const gchar *device, GError **error);

/* What srcirls_draft_new () does about a file that is there already. */
typedef enum {
  SRCIRLS_DRAFT_REFUSE,
  SRCIRLS_DRAFT_REPLACE,
  SRCIRLS_DRAFT_EXTEND,
} SrcirlsDraftMode;

/* An empty draft, with the `learned` projection. If it replaces a gallery, it
 * keeps that one's orders, and its people as absent ones. */
SrcirlsDraft *srcirls_draft_new (const gchar *path, SrcirlsDraftMode mode,
    const gchar *device, GError **error);
void srcirls_draft_free (SrcirlsDraft *self);

/* Borrowed. An entry's feature is NULL until it is projected. */
const SrcirlsContent *srcirls_draft_get_content (const SrcirlsDraft *self);

/* Every face will be projected again, from a crop of the size in @params. A
 * @cropped gallery has no margin to store, so its crops are never wide. */
gboolean srcirls_draft_configure (SrcirlsDraft *self, gboolean cropped,
    const SrcirlsProjectionParams *params, GError **error);

/* The projection for the faces as they now are. One that learns from them is
 * fitted anew after any change, and all features are then to be made again.
 * Borrowed, until the next change. */
SrcirlsProjection *srcirls_draft_fit (SrcirlsDraft *self, GError **error);

/* Adds a face of @name, which is normalised, or NULL for a stranger. @crop has
 * the draft's size. @feature is from srcirls_draft_fit ()'s projection, or
 * NULL. */
gboolean srcirls_draft_add (SrcirlsDraft *self, const gchar *name,
    const gchar *source, const SrcirlsImage *crop, const gfloat *feature,
    GError **error);

/* For a made-up face, whose blurred copies need no network: gives them the
 * feature of the entry at @index itself. */
void srcirls_draft_fake_copies (SrcirlsDraft *self, guint index);

/* Adds the people and faces of the gallery at @path, but not its orders. */
gboolean srcirls_draft_import (
    SrcirlsDraft *self, const gchar *path, GError **error);

typedef gboolean (*SrcirlsEntryTest) (const SrcirlsEntry *entry, gpointer data);

/* These two remove faces, and return how many. A person who loses their last
 * one becomes absent. A face that is there twice under one name is a repeat. */
guint srcirls_draft_remove (
    SrcirlsDraft *self, SrcirlsEntryTest test, gpointer data);
guint srcirls_draft_remove_repeats (SrcirlsDraft *self);

/* These two are for the stranger's face at @index: the first notes whom it is
 * not, and the second makes it a face of @name. Entries keep their places until
 * one is removed, or the draft is fitted or committed. */
void srcirls_draft_set_dismissed_from (
    SrcirlsDraft *self, guint index, SrcirlsPersonId person);
void srcirls_draft_give (SrcirlsDraft *self, guint index, const gchar *name);

/* The person keeps their id. Nobody with a face may have @new_name. */
void srcirls_draft_rename (
    SrcirlsDraft *self, const gchar *name, const gchar *new_name);

/* The two orders, which the file records. The names must be in the draft,
 * enrolled or absent, and differ. */
void srcirls_draft_remove_person (SrcirlsDraft *self, const gchar *name);
void srcirls_draft_merge (
    SrcirlsDraft *self, const gchar *name, const gchar *into);

/* The id of the latest order, or 0. */
guint64 srcirls_draft_last_order (const SrcirlsDraft *self);

/* Takes back the order with the id @order: its person returns with the id, name
 * and faces that they had in @before, the gallery's file from before the order.
 * Other changes since then stay. @before must outlive the draft. */
gboolean srcirls_draft_undo (SrcirlsDraft *self, guint64 order,
    const SrcirlsFile *before, GError **error);

/* Gives an entry its feature and those of its blurred copies, if it lacks them.
 * After srcirls_draft_fit (), threads may call this at once for different
 * entries. A face that a model finds too poor keeps its crop but gets a feature
 * of zeros, which matches nobody. */
gboolean srcirls_draft_project (
    SrcirlsDraft *self, guint index, GError **error);

/* Whether any entry needs srcirls_draft_project (). */
gboolean srcirls_draft_needs_projecting (const SrcirlsDraft *self);

/* Projects what is left, calibrates, and replaces the file. @shortfall is as
 * for srcirls_calibration_fit (). */
gboolean srcirls_draft_commit (
    SrcirlsDraft *self, gchar **shortfall, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsDraft, srcirls_draft_free)
