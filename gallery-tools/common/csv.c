#include "gallery-tools/common/csv.h"

#include <string.h>

void
srcirls_csv_append_cell (GString *out, const gchar *text)
{
  g_autoptr (GString) cell = g_string_new (NULL);
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  gchar first = valid[strspn (valid, " ")];

  if (first != '\0' && strchr ("=+-@\t\r\n", first))
    g_string_append_c (cell, '\'');
  g_string_replace (g_string_append (cell, valid), "\"", "\"\"", 0);
  g_string_append_printf (out, "\"%s\"", cell->str);
}
