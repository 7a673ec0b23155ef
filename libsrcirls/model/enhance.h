/* Brightens a dark aligned crop and smooths a noisy one: a network that was
 * trained on photos recognises far more of them so. Stored features depend on
 * this, so it must never change. */
#pragma once

#include "image/image.h"

/* NULL if @crop is good as it is. */
SrcirlsImage *srcirls_enhance (const SrcirlsImage *crop);
