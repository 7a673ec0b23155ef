/* A copy of a video in which only certain people's faces can be seen. */
#pragma once

#include "label/video.h"

/* As label_copy (). @keep lists their names; NULL keeps all who are named. */
gboolean label_blur (const LabelVideo *video, const gchar *const *keep,
    guint threads, gint fd, GError **error);

/* Appends text that differs if the faces to hide would. */
void label_blur_describe (
    const LabelVideo *video, const gchar *const *keep, GString *out);
