/* Opens the decoder's module when it is first needed. */
#pragma once

#include "gallery-tools/photo/kinds.h"
#include "gallery-tools/photo/photo-decoder.h"

/* Fails, and says why, if the installed libvips cannot read that @kind. */
const SrcirlsDecoder *srcirls_decoder_get (
    SrcirlsPhotoKind kind, GError **error);
