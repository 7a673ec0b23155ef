/* A second look at the stored visits that have no name. After an enrolment, it
 * names those of the people who gained faces. After a change of model, it makes
 * their features again, so that strangers keep their ids.
 *
 * It works in small steps, on one thread, and goes on after a restart. */
#pragma once

#include "service/web/galleries.h"

typedef struct _WebReview WebReview;

WebReview *web_review_new (SrcirlsHistory *history, WebGalleries *galleries);
void web_review_free (WebReview *self);

/* Looks at one visit at most. Returns whether there is more to do at once.
 * After a failure, the next call tries again. */
gboolean web_review_step (WebReview *self, GError **error);
