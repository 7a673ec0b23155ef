#pragma once

#include <gst/gst.h>

#define GST_SRCIRLS_AUTHOR "The srcirls developers"

GST_ELEMENT_REGISTER_DECLARE (srcirlsblur)
GST_ELEMENT_REGISTER_DECLARE (srcirlsenc)
GST_ELEMENT_REGISTER_DECLARE (srcirlsgate)
GST_ELEMENT_REGISTER_DECLARE (srcirlsmqttsink)
GST_ELEMENT_REGISTER_DECLARE (srcirlsoverlay)
GST_ELEMENT_REGISTER_DECLARE (srcirlsrec)
GST_ELEMENT_REGISTER_DECLARE (srcirlssrc)
