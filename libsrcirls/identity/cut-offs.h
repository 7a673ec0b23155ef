/* Every cut-off that decides who is who, apart from the user's stranger rate.
 * Each is a chance: the share of strangers who would match as well. So they
 * hold for any model. docs/why-not-named.md gives the rules in words. */
#pragma once

/* Two likenesses are of one person, with no other evidence. */
#define SRCIRLS_SAME_CHANCE 1e-5

/* The same, for a face that turns up where and when a track's person is
 * expected. It is also the share of newcomers who may be taken for any one of
 * many people seen before. */
#define SRCIRLS_EXPECTED_CHANCE 1e-4

/* So alike that the view cannot be a mix of two faces, as in a dissolve. */
#define SRCIRLS_UNMIXED_CHANCE 1e-20

/* Above this, nothing suggests that two likenesses are of one person. */
#define SRCIRLS_UNLIKE_CHANCE 0.05

/* A match to the gallery that is too weak for a name, but hints at one. */
#define SRCIRLS_HINT_CHANCE 0.005

/* A search's stranger rate holds for each of this many appearances, and is
 * shared out among more. By default it so expects a fifth of a false hit. */
#define SRCIRLS_APPEARANCES_AT_FULL_RATE 200
