/* The subcommands. Each takes the command line from its own name on, and
 * returns the exit status. */
#pragma once

#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/console.h"

gint srcirls_add_main (gchar **argv);
gint srcirls_add_model_main (gchar **argv);
gint srcirls_build_main (gchar **argv);
gint srcirls_doctor_main (gchar **argv);
gint srcirls_evaluate_main (gchar **argv);
gint srcirls_export_main (gchar **argv);
gint srcirls_fetch_models_main (gchar **argv);
gint srcirls_fit_cohort_main (gchar **argv);
gint srcirls_identify_main (gchar **argv);
gint srcirls_info_main (gchar **argv);
gint srcirls_merge_main (gchar **argv);
gint srcirls_remove_main (gchar **argv);
gint srcirls_rename_main (gchar **argv);
gint srcirls_reproject_main (gchar **argv);
gint srcirls_sheet_main (gchar **argv);
gint srcirls_verify_main (gchar **argv);
