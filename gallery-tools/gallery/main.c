/* srcirls-gallery: makes, keeps and tries out galleries. */
#include "gallery-tools/gallery/commands.h"

typedef struct {
  const gchar *name;
  gint (*run) (gchar **argv);
  const gchar *summary;
} Command;

static const Command commands[] = {
  { "fetch-models", srcirls_fetch_models_main, "Download the built-in models" },
  { "build", srcirls_build_main,
      "Make a gallery from a folder of photos and clips" },
  { "add", srcirls_add_main,
      "Add photos, clips or a camera's view of a person" },
  { "remove", srcirls_remove_main, "Erase a person, or single faces" },
  { "rename", srcirls_rename_main, "Change a person's name" },
  { "merge", srcirls_merge_main,
      "Join two people, or take in other galleries" },
  { "reproject", srcirls_reproject_main,
      "Change to another projection or model" },
  { "info", srcirls_info_main, "List the people and the settings" },
  { "sheet", srcirls_sheet_main, "Draw the faces on a contact sheet" },
  { "export", srcirls_export_main, "Save the faces as pictures" },
  { "verify", srcirls_verify_main, "Check the whole file" },
  { "identify", srcirls_identify_main, "Name the faces in pictures" },
  { "evaluate", srcirls_evaluate_main,
      "Measure accuracy on labelled pictures" },
  { "add-model", srcirls_add_model_main, "Add a face embedding of your own" },
  { "fit-cohort", srcirls_fit_cohort_main, "Make a model's statistics again" },
  { "doctor", srcirls_doctor_main,
      "Say what is installed and what is missing" },
};

static void
print_help (void)
{
  srcirls_print (
      "Usage:\n"
      "  srcirls-gallery COMMAND [OPTION...] [ARGUMENT...]\n\n"
      "A gallery is one file with the faces of the people to name.\n\n"
      "Commands:\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    srcirls_print ("  %-14s%s\n", commands[i].name, commands[i].summary);
  srcirls_print ("\nOptions:\n"
                 "  -h, --help    Show this help, or after a command its own\n"
                 "  --version     Show the version\n\n"
                 "Examples:\n"
                 "  srcirls-gallery fetch-models\n"
                 "  srcirls-gallery build home.gallery photos/\n"
                 "  srcirls-gallery identify home.gallery visitor.jpg\n");
}

static gint
run (gchar **argv)
{
  const gchar *word = argv[0];

  if (!word)
    return srcirls_cli_wrong_call ("a command is needed");
  if (g_str_equal (word, "--help") || g_str_equal (word, "-h") ||
      g_str_equal (word, "help")) {
    print_help ();
    return SRCIRLS_EXIT_DONE;
  }
  if (g_str_equal (word, "--version")) {
    srcirls_cli_print_version ();
    return SRCIRLS_EXIT_DONE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (word, commands[i].name)) {
      g_autofree gchar *name = g_strconcat ("srcirls-gallery ", word, NULL);

      g_set_prgname (name);
      return commands[i].run (argv);
    }
  }
  return srcirls_cli_wrong_call ("there is no command \"%s\"", word);
}

int
main (int argc, char **argv)
{
  srcirls_cli_init ("srcirls-gallery");
  return srcirls_cli_finish (run (argv + 1));
}
