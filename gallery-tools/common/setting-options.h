/* The settings of stream/settings.h as command-line options. */
#pragma once

#include "stream/settings.h"

/* For srcirls_cli_parse (), which fills and validates @settings: an option for
 * each setting of any of @uses, and --jobs. */
GOptionGroup *srcirls_setting_options (
    SrcirlsSettings *settings, SrcirlsSettingUse uses);

/* An entry for --device alone, which sets a string. */
#define SRCIRLS_DEVICE_OPTION(kind, target)                               \
  {                                                                       \
    "device", 0, 0, kind, target, srcirls_setting_help ("device"), "NAME" \
  }

/* The help of a setting, with its choices and its default. Never freed. */
const gchar *srcirls_setting_help (const gchar *name);
