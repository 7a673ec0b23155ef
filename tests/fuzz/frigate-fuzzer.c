/* A libFuzzer target for Frigate's configuration and events. */
#include <string.h>

#include "service/frigate/frigate-messages.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
try_config (const gchar *text, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrigateConfig) config = frigate_config_parse (text, size, &error);

  g_assert_true (!config != !error);
  if (!config)
    return;
  g_assert_true (frigate_config_equal (config, config));
  g_assert_true (config->restream_port > 0 && config->restream_port < 65536);
  for (guint i = 0; i < config->cameras->len; i++) {
    const FrigateCamera *camera =
        &g_array_index (config->cameras, FrigateCamera, i);

    g_assert_null (strpbrk (camera->name, "/?#%] \n"));
    g_assert_true (frigate_config_find (config, camera->name) == camera);
  }
}

static void
try_event (const gchar *text, gsize size)
{
  g_auto (FrigateUpdate) update = { 0 };

  if (!frigate_update_parse (&update, text, size))
    return;
  g_assert_null (strpbrk (update.id, "/?#% \n"));
  g_assert_true (update.box.width > 0 && update.box.width < 1e7);
  g_assert_true (update.box.height > 0 && update.box.height < 1e7);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  try_config ((const gchar *) data, size);
  try_event ((const gchar *) data, size);
  return 0;
}
