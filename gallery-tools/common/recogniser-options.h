/* The options of every tool that names faces: --stranger-rate, --robust,
 * --solver, --lambda, --epsilon, --tau, --device and --jobs. */
#pragma once

#include "recognition/recogniser.h"

/* For srcirls_cli_parse (), which fills and validates @options. They start as
 * all zero, and hold nothing to free. */
GOptionGroup *srcirls_recogniser_option_group (
    SrcirlsRecogniserOptions *options);

/* An entry for --device, which sets a string. */
#define SRCIRLS_DEVICE_OPTION(kind, target)                     \
  {                                                             \
    "device", 0, 0, kind, target,                               \
        "OpenVINO device for the models (default: CPU)", "NAME" \
  }
