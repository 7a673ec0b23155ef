/* Lets a request in, and hands it to the handler of its path. */
#pragma once

#include "service/web/site.h"

typedef struct _WebRouter WebRouter;

/* @n_workers is how many requests may work on faces at once. */
WebRouter *web_router_new (WebSite *site, guint n_workers);
void web_router_free (WebRouter *self);

/* For WebServerOptions, with the router as their data. */
gboolean web_router_admit (WebRequest *request, gboolean whole, gpointer data);
void web_router_answer (WebRequest *request, gpointer data);
