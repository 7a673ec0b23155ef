/* The start, the command line and the exit status of a tool. */
#pragma once

#include <glib.h>

enum {
  SRCIRLS_EXIT_DONE,
  SRCIRLS_EXIT_FAILED,
  SRCIRLS_EXIT_WRONG_CALL,
};

typedef struct {
  const gchar *arguments; /* for --help: "GALLERY NAME FILE..." */
  guint min_arguments, max_arguments;
  const gchar *summary;  /* shown above the options */
  const gchar *examples; /* shown below them */
} SrcirlsUsage;

/* Call first. Arguments and output are UTF-8 in every locale, and an interrupt
 * leaves no unfinished SrcirlsReplacement behind. */
void srcirls_cli_init (const gchar *tool_name);

/* Parses main ()'s @argv, and returns the arguments that are not options; or
 * says what is wrong and returns NULL. Exits after --help and --version.
 * @entries and @group may be NULL; @group is taken over. */
GStrv srcirls_cli_parse (const SrcirlsUsage *usage, const GOptionEntry *entries,
    GOptionGroup *group, gchar **argv);

void srcirls_cli_print_version (void);

/* Both print a message, and return the exit status that goes with it. */
gint srcirls_cli_fail (const GError *error);
gint srcirls_cli_wrong_call (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Returns @status for main (), or a failure if results could not be written. */
gint srcirls_cli_finish (gint status);
