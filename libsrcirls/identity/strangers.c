#include "identity/strangers.h"

#include <string.h>
#include <sys/mman.h>

/* The weight of the past against a new sighting. */
#define PAST_WEIGHT 2

typedef struct {
  SrcirlsLikeness likenesses[SRCIRLS_MAX_STRANGERS];
  guint ids[SRCIRLS_MAX_STRANGERS];
  guint64 last_seen[SRCIRLS_MAX_STRANGERS]; /* as a value of n_sightings */
  guint64 n_sightings;
  guint count, last_id;
} Memory;

G_LOCK_DEFINE_STATIC (memory);

/* In pages of its own, to keep it out of core dumps and, if the process may
 * lock a few megabytes, out of swap. NULL if there is no memory. */
static Memory *
get_memory (void)
{
  static Memory *memory;

  if (!memory) {
    void *pages = mmap (NULL, sizeof *memory, PROT_READ | PROT_WRITE,
        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (pages == MAP_FAILED)
      return NULL;
    madvise (pages, sizeof *memory, MADV_DONTDUMP);
    mlock (pages, sizeof *memory);
    memory = pages;
  }
  return memory;
}

/* Returns a slot, or -1. */
static gint
find_id (const Memory *memory, guint id)
{
  for (guint i = 0; i < memory->count; i++)
    if (memory->ids[i] == id)
      return (gint) i;
  return -1;
}

static gint
take_slot (Memory *memory)
{
  gint oldest = 0;

  if (memory->count < SRCIRLS_MAX_STRANGERS)
    return (gint) memory->count++;
  for (gint i = 1; i < SRCIRLS_MAX_STRANGERS; i++)
    if (memory->last_seen[i] < memory->last_seen[oldest])
      oldest = i;
  return oldest;
}

/* Points @faces to those of the @passers, and returns how many there are. */
static guint
find_passers (const Memory *memory, const SrcirlsPassers *passers,
    const SrcirlsLikeness **faces)
{
  guint count = 0;

  for (guint i = 0; i < passers->count; i++) {
    gint slot = find_id (memory, passers->ids[i]);

    if (slot >= 0)
      faces[count++] = &memory->likenesses[slot];
  }
  return count;
}

static void
add_passer (SrcirlsPassers *passers, guint id)
{
  guint kept = 0;

  for (guint i = 0; i < passers->count; i++)
    if (passers->ids[i] != id)
      passers->ids[kept++] = passers->ids[i];
  if (kept == SRCIRLS_MAX_OTHERS)
    memmove (passers->ids, passers->ids + 1, --kept * sizeof id);
  passers->ids[kept] = id;
  passers->count = kept + 1;
}

static guint
remember (Memory *memory, SrcirlsPassers *passers, const SrcirlsLikeness *seen,
    guint known_id)
{
  const SrcirlsLikeness *faces[SRCIRLS_MAX_OTHERS];
  SrcirlsOthers others = { faces, find_passers (memory, passers, faces) };
  gint slot = known_id ? find_id (memory, known_id)
                       : srcirls_identity_find (memory->likenesses,
                             memory->count, seen, others, NULL, NULL);

  if (slot < 0) {
    slot = take_slot (memory);
    memory->ids[slot] = known_id ? known_id : memory->last_id + 1;
    memory->last_id = MAX (memory->last_id, memory->ids[slot]);
    memory->likenesses[slot] = *seen;
  } else if (srcirls_likeness_chance (&memory->likenesses[slot], seen) <=
      SRCIRLS_EXPECTED_CHANCE) {
    /* The face of someone whom a track has slipped to must not blend in. */
    srcirls_likeness_limit (&memory->likenesses[slot], PAST_WEIGHT);
    srcirls_likeness_merge (&memory->likenesses[slot], seen);
  }
  memory->last_seen[slot] = ++memory->n_sightings;
  add_passer (passers, memory->ids[slot]);
  return memory->ids[slot];
}

guint
srcirls_strangers_meet (
    SrcirlsPassers *passers, const SrcirlsLikeness *likeness, guint known_id)
{
  SrcirlsLikeness seen = *likeness;

  if (seen.weight == 0)
    return known_id;
  srcirls_likeness_limit (&seen, 1);

  G_LOCK (memory);
  Memory *memory = get_memory ();
  guint id = memory ? remember (memory, passers, &seen, known_id) : known_id;
  G_UNLOCK (memory);
  return id;
}

guint
srcirls_strangers_remember (const SrcirlsLikeness *likeness, guint known_id)
{
  return srcirls_strangers_meet (&(SrcirlsPassers){ 0 }, likeness, known_id);
}

guint
srcirls_strangers_recall (const SrcirlsPassers *passers, SrcirlsLikeness *faces)
{
  const SrcirlsLikeness *found[SRCIRLS_MAX_OTHERS];

  if (passers->count == 0)
    return 0;
  G_LOCK (memory);
  guint count = find_passers (get_memory (), passers, found);
  for (guint i = 0; i < count; i++)
    faces[i] = *found[i];
  G_UNLOCK (memory);
  return count;
}

guint
srcirls_strangers_identify (SrcirlsProjection *projection,
    SrcirlsView *const *views, guint count, guint known_id)
{
  SrcirlsLikeness seen = { 0 };

  for (guint i = 0; i < count; i++)
    srcirls_likeness_add (
        &seen, srcirls_projection_get_model (projection), views[i]->feature);
  return srcirls_strangers_remember (&seen, known_id);
}

void
srcirls_strangers_reserve_ids (guint last_id)
{
  G_LOCK (memory);
  Memory *memory = get_memory ();
  if (memory)
    memory->last_id = MAX (memory->last_id, last_id);
  G_UNLOCK (memory);
}

void
srcirls_strangers_forget (guint id)
{
  G_LOCK (memory);
  Memory *memory = get_memory ();
  gint slot = memory ? find_id (memory, id) : -1;
  if (slot >= 0) {
    memset (&memory->likenesses[slot], 0, sizeof memory->likenesses[slot]);
    memory->ids[slot] = 0;
    memory->last_seen[slot] = 0;
  }
  G_UNLOCK (memory);
}
