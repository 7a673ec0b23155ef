#include "gallery-tools/watch/report.h"

#include "base/json.h"

gchar *
watch_describe_event (const gchar *camera, const SrcirlsEvent *event)
{
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_string_member (object, "camera", camera);
  srcirls_event_add_to_json (event, object);
  return srcirls_json_line (object);
}
