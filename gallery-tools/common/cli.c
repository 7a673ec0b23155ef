#include "gallery-tools/common/cli.h"

#include <errno.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "gallery-tools/common/console.h"
#include "gallery/replacement.h"
#include "solver/blas.h"

static cpu_set_t allowed_processors;

/* As it loads, OpenBLAS starts a worker for each processor that it may use. We
 * give them no work, yet each would spin for a tenth of a second. So libraries
 * load on one processor, and the program then takes the others back. */
static void
load_on_one_processor (void)
{
  cpu_set_t one = { 0 };

  CPU_SET (sched_getcpu (), &one);
  if (sched_getaffinity (0, sizeof one, &allowed_processors) == 0)
    sched_setaffinity (0, sizeof one, &one);
}

__attribute__ ((used,
    section (".preinit_array"))) static void (*const before_libraries) (void) =
    load_on_one_processor;

__attribute__ ((constructor)) static void
take_back_processors (void)
{
  sched_setaffinity (0, sizeof allowed_processors, &allowed_processors);
}

static void
end_by_signal (gint number)
{
  srcirls_replacement_abandon_latest ();
  raise (number);
}

static void
clean_up_on (gint number)
{
  struct sigaction action;

  /* What nohup or a shell has us ignore stays ignored. */
  if (sigaction (number, NULL, &action) != 0 || action.sa_handler == SIG_IGN)
    return;
  action.sa_handler = end_by_signal;
  action.sa_flags = SA_RESETHAND;
  sigaction (number, &action, NULL);
}

void
srcirls_cli_init (const gchar *tool_name)
{
  srcirls_blas_end_threads ();
  setlocale (LC_CTYPE, "C.UTF-8");
  g_set_prgname (tool_name);
  g_set_application_name (tool_name);
  clean_up_on (SIGHUP);
  clean_up_on (SIGINT);
  clean_up_on (SIGPIPE);
  clean_up_on (SIGTERM);

  /* A cap on file size is then an error like a full disk. */
  signal (SIGXFSZ, SIG_IGN);
}

void
srcirls_cli_print_version (void)
{
  srcirls_print ("%s %s\n", g_get_application_name (), PACKAGE_VERSION);
}

static gboolean
show_version (void)
{
  srcirls_cli_print_version ();
  exit (srcirls_cli_finish (SRCIRLS_EXIT_DONE));
}

static gboolean
takes_value (const GOptionEntry *entries, gchar letter)
{
  for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++)
    if (entry->short_name == letter)
      return entry->arg != G_OPTION_ARG_NONE;
  return letter == 'j';
}

/* Makes "-j 1" of "-j1", which GOption would take for two options. */
static GStrv
detach_values (gchar **argv, const GOptionEntry *entries)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  gboolean in_options = TRUE;

  for (gchar **next = argv; *next; next++) {
    const gchar *word = *next;

    in_options = in_options && !g_str_equal (word, "--");
    if (in_options && word[0] == '-' && word[1] && word[2] &&
        takes_value (entries, word[1])) {
      g_strv_builder_add (words, (gchar[]){ '-', word[1], '\0' });
      word += 2;
    }
    g_strv_builder_add (words, word);
  }
  return g_strv_builder_end (words);
}

GStrv
srcirls_cli_parse (const SrcirlsUsage *usage, const GOptionEntry *entries,
    GOptionGroup *group, gchar **argv)
{
  g_auto (GStrv) arguments = NULL;
  const GOptionEntry common[] = {
    { "version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, show_version,
        "Show the version", NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL,
        NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (usage->arguments);
  g_auto (GStrv) words = detach_values (argv, entries);
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (context, usage->summary);
  g_option_context_set_description (context, usage->examples);
  if (group)
    g_option_context_set_main_group (context, group);
  if (entries)
    g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (context, common, NULL);
  if (!g_option_context_parse_strv (context, &words, &error)) {
    srcirls_cli_wrong_call ("%s", error->message);
    return NULL;
  }

  guint count = arguments ? g_strv_length (arguments) : 0;
  if (count < usage->min_arguments || count > usage->max_arguments) {
    srcirls_cli_wrong_call ("too %s arguments: expected %s",
        count < usage->min_arguments ? "few" : "many",
        usage->arguments ? usage->arguments : "none");
    return NULL;
  }
  return arguments ? g_steal_pointer (&arguments) : g_new0 (gchar *, 1);
}

gint
srcirls_cli_fail (const GError *error)
{
  srcirls_warn ("%s", error->message);
  return SRCIRLS_EXIT_FAILED;
}

gint
srcirls_cli_wrong_call (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree gchar *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  srcirls_warn ("%s", message);
  srcirls_note ("See `%s --help`.", g_get_prgname ());
  return SRCIRLS_EXIT_WRONG_CALL;
}

gint
srcirls_cli_finish (gint status)
{
  srcirls_progress_end ();
  errno = EIO;
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  srcirls_warn ("cannot write to standard output: %s", g_strerror (errno));
  return SRCIRLS_EXIT_FAILED;
}
