#include "model/model.h"

#include "base/error.h"

static const SrcirlsModel built_in[] = {
  {
      .name = "sface",
      .dim = 128,
      .graph = "face_recognition_sface_2021dec_int8bq.onnx",
      .releases = { "fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13"
                    "ed74ee" },
      .width = 112,
      .height = 112,
      .white = 255,
      .landmarks = srcirls_arcface_template,
      .enrollable_length = 5,
  },
  {
      .name = SRCIRLS_FIRST_MODEL,
      .dim = 256,
      .graph = "face-reidentification-retail-0095.xml",
      .weights = "face-reidentification-retail-0095.bin",
      /* In 8 bits, and unquantised. */
      .releases = { "78203ef8d2d45453f4790e4bf6eabc4064494de7d7d4e1f39349af3548"
                    "451176",
          "bbd4137df8f80f754f7a49cd471ffa13ce990fa136b7c13bae4f96a35a3c5c1f" },
      .width = SRCIRLS_ALIGNED_SIDE,
      .height = SRCIRLS_ALIGNED_SIDE,
      .white = 255,
      .landmarks = srcirls_aligned_template,
      .enrollable_length = 12,
  },
};

const SrcirlsModel *
srcirls_model_get (const gchar *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (built_in); i++)
    if (g_str_equal (built_in[i].name, name ? name : SRCIRLS_DEFAULT_MODEL))
      return &built_in[i];
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_NO_MODEL,
      "there is no model \"%s\"", name);
  return NULL;
}
