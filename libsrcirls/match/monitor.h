/* A gallery file's recogniser, shared within the process and kept up to date
 * with the file by a thread of its own. Any thread may call. */
#pragma once

#include "match/recogniser.h"

typedef struct _SrcirlsGalleryMonitor SrcirlsGalleryMonitor;

/* Fails if the file, as it is now, cannot be used. */
SrcirlsGalleryMonitor *srcirls_gallery_monitor_acquire (
    const gchar *path, const SrcirlsRecogniserOptions *options, GError **error);
SrcirlsGalleryMonitor *srcirls_gallery_monitor_ref (
    SrcirlsGalleryMonitor *monitor);
void srcirls_gallery_monitor_release (SrcirlsGalleryMonitor *monitor);

/* Never waits for a file. @seen starts at 0, and is the caller's note of how
 * much it has been told. Returns a reference to the latest good recogniser if
 * the file has changed since, else NULL. Sets @problem as well if the file is
 * now bad. */
SrcirlsRecogniser *srcirls_gallery_monitor_poll (
    SrcirlsGalleryMonitor *monitor, guint *seen, GError **problem);
