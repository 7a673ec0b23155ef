/* A pipeline that writes an MP4 file: upright, progressive H.264 with square
 * pixels, and AAC. */
#pragma once

#include "input/input.h"

typedef struct {
  GstElement *pipeline;
  gint n_frames; /* atomic; a sign of life */
} LabelEncoder;

/* @encoder starts as all zero, and must not move. Raw video goes to its element
 * "video", and leaves @filter, which is part of a pipeline's description, in
 * the form that is encoded. @fd is a file that is empty. */
gboolean label_encoder_open (LabelEncoder *encoder, const gchar *filter,
    guint threads, gint fd, GError **error);
void label_encoder_clear (LabelEncoder *encoder);

/* A new reference to the element of that @name. */
GstElement *label_encoder_find (const LabelEncoder *encoder, const gchar *name);

/* Adds a sound track of what leaves @source, after @filter. A failure comes as
 * the pipeline's error. Any thread may call, before the first frame. */
void label_encoder_add_sound (
    LabelEncoder *encoder, GstPad *source, const gchar *filter);

/* Says so if the video called @name has sound that cannot be copied. */
void label_warn_of_lost_sound (const gchar *name, const SrcirlsInputInfo *info);

/* Fails if the pipeline has. */
gboolean label_encoder_check (LabelEncoder *encoder, GError **error);

/* Plays until every stream has ended and the file is complete. */
gboolean label_encoder_finish (LabelEncoder *encoder, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelEncoder, label_encoder_clear)
