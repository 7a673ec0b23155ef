/* Who is who in a gallery. A name can change, or pass to someone else; an id
 * stays with its person. */
#pragma once

#include <glib.h>

/* Random, so that no two galleries give out the same one. Never 0. */
typedef guint64 SrcirlsPersonId;

#define SRCIRLS_PERSON_ID_FORMAT "%016" G_GINT64_MODIFIER "x"

/* A user's order to remove a person, or to merge them into another. */
typedef struct {
  guint64 id; /* random: tells this order from a later one of the same kind */
  SrcirlsPersonId person;
  SrcirlsPersonId into; /* 0 if the person was removed */
} SrcirlsOrder;

/* The person whom @id has been merged into, in however many steps, or @id. */
SrcirlsPersonId srcirls_orders_follow (
    const SrcirlsOrder *orders, guint count, SrcirlsPersonId id);

/* Format 1 stored no ids. This one is the same wherever the file lies, and in
 * older copies of it, but differs for a namesake in another gallery. */
SrcirlsPersonId srcirls_person_id_in_format_1 (
    const gchar *name, guint32 first_face_id);

/* The people of a gallery that is being changed, with or without faces, and the
 * orders given so far. Names are in their stored form. */
typedef struct _SrcirlsPeople SrcirlsPeople;

SrcirlsPeople *srcirls_people_new (void);
void srcirls_people_free (SrcirlsPeople *self);

/* The id of @name, or 0. */
SrcirlsPersonId srcirls_people_find (
    const SrcirlsPeople *self, const gchar *name);

/* srcirls_orders_follow () with its orders. */
SrcirlsPersonId srcirls_people_follow (
    const SrcirlsPeople *self, SrcirlsPersonId id);

/* All names, in rising byte order. The caller owns the array alone. */
GPtrArray *srcirls_people_list (const SrcirlsPeople *self);

/* SrcirlsOrder, oldest first. Borrowed. */
const GArray *srcirls_people_get_orders (const SrcirlsPeople *self);

/* These two bring back what a file stored. */
void srcirls_people_put (
    SrcirlsPeople *self, const gchar *name, SrcirlsPersonId id);
void srcirls_people_put_order (SrcirlsPeople *self, SrcirlsOrder order);

/* Gives @name a new id, unless it has one. */
void srcirls_people_enrol (SrcirlsPeople *self, const gchar *name);

/* Takes in a person of another gallery. They keep @id, or are recorded as
 * merged into their namesake, unless this gallery has used that id already. */
void srcirls_people_import (
    SrcirlsPeople *self, const gchar *name, SrcirlsPersonId id);

/* Whoever had @new_name is no longer listed, but is not recorded as removed. */
void srcirls_people_rename (
    SrcirlsPeople *self, const gchar *name, const gchar *new_name);

/* Records the order to merge @name into the person @into or, if that is NULL,
 * to remove them. The name is then free for someone new. */
void srcirls_people_order (
    SrcirlsPeople *self, const gchar *name, const gchar *into);

/* Deletes the order at @index, and lists its person again as @name. */
void srcirls_people_revoke (
    SrcirlsPeople *self, guint index, const gchar *name);
