/* Finds the atoms that a vector most correlates with, from a copy of them at
 * one byte a value: a pass over it reads a quarter of the memory. */
#pragma once

#include "solver/method.h"

typedef struct _SrcirlsScreen SrcirlsScreen;

const SrcirlsScreen *srcirls_screen_new (
    const SrcirlsProblem *problem, SrcirlsArena *arena);

/* Most errors in a score are below this share of the vector's length. */
#define SRCIRLS_SCREEN_ERROR 0.0009F

/* Writes about A' @vector to @scores. Given a @shortlist of @length atoms, the
 * others score 0. */
void srcirls_screen_score (const SrcirlsScreen *screen, const gfloat *vector,
    const guint32 *shortlist, guint length, gfloat *scores);

/* Lists the atoms of greatest magnitude among those above @least: up to
 * @wanted, maybe a few less. Returns how many. */
guint srcirls_screen_select (const SrcirlsScreen *screen, const gfloat *scores,
    gfloat least, guint wanted, guint32 *indices);
