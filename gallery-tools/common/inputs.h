/* The files that a tool is to look at. */
#pragma once

#include "image/geometry.h"

typedef struct {
  gchar *path;
  gchar *name;        /* whose it is, or NULL */
  GError *nameless;   /* why it has no name, if it should have one */
  gboolean in_folder; /* found by a walk, not given by the user */
  GBytes *picture;    /* if set, it is the photo, and the path only names it */
  SrcirlsBox region;  /* of a tagged face, in fractions of the upright photo */
} SrcirlsInput;

/* Whether the input is one tagged face, and not its whole file. */
gboolean srcirls_input_is_region (const SrcirlsInput *input);

/* An empty array of SrcirlsInput, which frees their fields. */
GArray *srcirls_inputs_new (void);

/* An array of SrcirlsInput: each of @paths, or the files under it if it is a
 * folder. All get @name, which may be NULL. */
GArray *srcirls_inputs_list (
    const gchar *const *paths, const gchar *name, GError **error);

/* The files under @folder, with no names. */
GArray *srcirls_inputs_in_folder (const gchar *folder, GError **error);

/* Puts them person by person, and otherwise keeps their order. */
void srcirls_inputs_sort (GArray *inputs);

/* The files under a folder of people, with their names, person by person. It
 * leaves out "train", in which Frigate keeps faces that nobody has named. */
GArray *srcirls_inputs_of_people (const gchar *folder, GError **error);

/* Fails if writing @output would destroy one of @inputs. Either may be NULL. */
gboolean srcirls_inputs_check_distinct (
    const GArray *inputs, const gchar *output, GError **error);
