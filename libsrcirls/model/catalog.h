/* Which model files there are, where they come from and where they are kept. */
#pragma once

#include <glib.h>

#define SRCIRLS_MBF_FILE "human_face_feat_mbf_s8_v1.espdl"
#define SRCIRLS_MBF_SHA256 \
  "0cd2629f7111b821f419531d0d3ff33d81018391fa57039acd1022a4531cfd48"
#define SRCIRLS_SFACE_FILE "face_recognition_sface_2021dec_int8bq.onnx"
#define SRCIRLS_SFACE_SHA256 \
  "fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13ed74ee"
#define SRCIRLS_RETAIL_FILE "face-reidentification-retail-0095"

typedef enum {
  SRCIRLS_MODEL_FILE_DETECTOR,
  SRCIRLS_MODEL_FILE_MBF,
  SRCIRLS_MODEL_FILE_SFACE,
  SRCIRLS_MODEL_FILE_RETAIL_GRAPH,
  SRCIRLS_MODEL_FILE_RETAIL_WEIGHTS,
  SRCIRLS_MODEL_FILE_LIVENESS,
  SRCIRLS_N_MODEL_FILES
} SrcirlsModelFileId;

typedef struct {
  const gchar *role; /* for messages: "face detector" */
  const gchar *name;
  const gchar *urls[2]; /* the second, if there is one, is tried next */
  const gchar *sha256;
  gsize size;
} SrcirlsModelFile;

extern const SrcirlsModelFile srcirls_model_files[SRCIRLS_N_MODEL_FILES];

/* Where downloads go: SRCIRLS_MODEL_DIR, else under the user's data folder. */
gchar *srcirls_model_download_dir (void);

/* The path of the file @name in the first folder that has it, or NULL. */
gchar *srcirls_model_locate (const gchar *name);

/* The file's path in SRCIRLS_MODEL_DIR, else under an XDG data folder. Fails
 * with SRCIRLS_ERROR_NO_MODEL and the command that fetches it. */
gchar *srcirls_model_find (SrcirlsModelFileId id, GError **error);

/* The SHA-256 of the file @graph followed by the file @weights, if there is
 * one, in hexadecimal. */
gchar *srcirls_model_checksum (
    const gchar *graph, const gchar *weights, GError **error);
