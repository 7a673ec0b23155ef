/* Turns the messages on a camera's bus into text. Any thread may call. */
#pragma once

#include "stream/events.h"

/* Writes an event of srcirlsrec to standard output, as a line of JSON. */
gboolean watch_report_event (
    const gchar *camera, const SrcirlsEvent *event, GError **error);

/* What an error, warning or info message says, on one line, without secrets. */
gchar *watch_describe_message (GstMessage *message);
