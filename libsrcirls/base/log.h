/* Debug categories for code that has no class_init () to make one in. */
#pragma once

#include <gst/gst.h>

/* At the top of a file, sends its GST_DEBUG () and the like to the category
 * @name. Files may share a name. Nothing is logged before gst_init (). */
#define SRCIRLS_LOG_CATEGORY(name, description)              \
  G_GNUC_UNUSED static GstDebugCategory *log_category (void) \
  {                                                          \
    static GstDebugCategory *category;                       \
                                                             \
    if (g_once_init_enter (&category)) {                     \
      GstDebugCategory *made = NULL;                         \
                                                             \
      GST_DEBUG_CATEGORY_INIT (made, name, 0, description);  \
      g_once_init_leave (&category, made);                   \
    }                                                        \
    return category;                                         \
  }                                                          \
  struct _SrcirlsLogCategory /* takes the caller's semicolon */

#define GST_CAT_DEFAULT log_category ()
