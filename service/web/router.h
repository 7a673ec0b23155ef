/* Lets a request in, and hands it to the handler of its path. */
#pragma once

#include "service/web/site.h"

typedef struct _WebRouter WebRouter;

WebRouter *web_router_new (WebSite *site);
void web_router_free (WebRouter *self);

/* For WebServerOptions, with the router as their data. */
gboolean web_router_admit (WebRequest *request, gboolean whole, gpointer data);
void web_router_answer (WebRequest *request, gpointer data);
