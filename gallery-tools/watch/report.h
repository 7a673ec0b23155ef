/* Turns the messages on a camera's bus into text. Any thread may call. */
#pragma once

#include "stream/events.h"

/* An event of srcirlsrec, as a line of JSON. */
gchar *watch_describe_event (const gchar *camera, const SrcirlsEvent *event);
