/* The page's download of a backup. */
#include "service/backup/backup.h"
#include "service/web/site.h"

gboolean
web_get_backup (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree gchar *name = g_date_time_format (now, "srcirls-%F.backup");
  g_autoptr (SrcirlsFile) backup =
      watch_backup_make_download (site->config_path, error);

  return backup && web_reply_download (request, name, backup, error);
}
