/* Groups labelled faces by person. */
#pragma once

#include <glib.h>

/* For each person with a face, in order of first appearance, a GArray of their
 * faces' indices (guint). Enrolled strangers are left out. */
GPtrArray *srcirls_faces_by_person (const guint32 *labels, guint count);
