/* Adds pictures from memory to the gallery, by the rules of srcirls-gallery. */
#pragma once

#include "enrolment/selection.h"
#include "service/web/site.h"

#define WEB_MAX_PICTURES 100

typedef struct {
  gchar *name;   /* stored form; NULL for a stranger */
  gboolean keep; /* even pictures that look like someone else */
  SrcirlsPersonId dismissed_from; /* whom a stranger is not, or 0 */
  GArray *inputs;

  /* What came of it. The first two have an item for each picture. */
  GArray *outcomes;   /* SrcirlsOutcome */
  GPtrArray *reasons; /* why it was left out, or NULL */
  GPtrArray *warnings;
} WebEnrolment;

/* @name is normalised; NULL is a stranger. */
WebEnrolment *web_enrolment_new (const gchar *name, GError **error);
void web_enrolment_free (WebEnrolment *self);

/* For the person that the request's `name` and `keep` give. */
WebEnrolment *web_enrolment_from_request (
    const WebRequest *request, GError **error);

void web_enrolment_add (
    WebEnrolment *self, const gchar *source, GBytes *picture);

/* Adds the request's files, which must outlive the enrolment. */
gboolean web_enrolment_add_files (
    WebEnrolment *self, const WebRequest *request, GError **error);

/* Enrols into @draft, and saves it. If no picture is of use, nothing is saved,
 * and the error gives the reasons. Its status is 409 if `keep` would help, and
 * otherwise 422. */
gboolean web_enrolment_run (WebEnrolment *self, WebGalleries *galleries,
    SrcirlsDraft *draft, GError **error);

guint web_enrolment_count (const WebEnrolment *self, SrcirlsOutcome outcome);

/* With `name`, `added`, `skipped` and `warnings`. */
JsonObject *web_enrolment_to_json (const WebEnrolment *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebEnrolment, web_enrolment_free)
