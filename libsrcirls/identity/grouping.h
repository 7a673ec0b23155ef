/* Finds which of the strangers in many videos are one person. */
#pragma once

#include "identity/appearance.h"

/* Groups those of @appearances that show a stranger. Returns a GPtrArray of
 * borrowed SrcirlsAppearance for each person, the longest seen first, each with
 * its best portrait first; and numbers their `stranger` in that order. In doubt
 * it splits: a user can merge two folders, but would enrol a mixed one
 * unawares. */
GPtrArray *srcirls_group_strangers (const GPtrArray *appearances);
