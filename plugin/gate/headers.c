#include "plugin/gate/headers.h"

#define GST_USE_UNSTABLE_API
#include <gst/codecparsers/gsth264parser.h>
#include <gst/codecparsers/gsth265parser.h>
#include <zlib.h>

#define BASE_QUANTISER 26
#define N_UNIT_TYPES 64

/* Where the size of a unit's length is in the
 * configuration records of ISO/IEC 14496-15. */
#define AVC_LENGTH_SIZE_AT 4
#define HEVC_LENGTH_SIZE_AT 21

struct _SrcirlsHeaderReader {
  GstH264NalParser *h264; /* one of the two */
  GstH265Parser *h265;
  guint8 length_size;             /* 0 in a byte stream */
  gulong checksums[N_UNIT_TYPES]; /* of the last parameter set of each type */
};

static void
note_parameters (SrcirlsHeaderReader *self, guint type, const guint8 *unit,
    guint size, SrcirlsHeaders *headers)
{
  gulong checksum = crc32 (0, unit, size);

  headers->new_parameters |= checksum != self->checksums[type];
  self->checksums[type] = checksum;
}

static gboolean
read_h264_slice (
    SrcirlsHeaderReader *self, GstH264NalUnit *unit, SrcirlsHeaders *headers)
{
  GstH264SliceHdr slice;

  if (gst_h264_parser_parse_slice_hdr (self->h264, unit, &slice, TRUE, TRUE) !=
      GST_H264_PARSER_OK)
    return FALSE;

  const GstH264SPS *sps = slice.pps->sequence;

  headers->quantiser =
      BASE_QUANTISER + slice.pps->pic_init_qp_minus26 + slice.slice_qp_delta;
  headers->width = sps->width;
  headers->height = sps->height;
  headers->in_order = sps->pic_order_cnt_type == 2 ||
      (sps->vui_parameters.bitstream_restriction_flag &&
          sps->vui_parameters.num_reorder_frames == 0);
  /* Other intra frames will not do: H.264 cannot tell a decoder that the frames
   * before one are missing. */
  headers->key = unit->idr_pic_flag;
  /* A field must not be parted from its twin. */
  headers->disposable = unit->ref_idc == 0 && !slice.field_pic_flag;
  return TRUE;
}

static gboolean
read_h264_unit (
    SrcirlsHeaderReader *self, GstH264NalUnit *unit, SrcirlsHeaders *headers)
{
  switch (unit->type) {
    case GST_H264_NAL_SPS:
    case GST_H264_NAL_PPS:
      note_parameters (
          self, unit->type, unit->data + unit->offset, unit->size, headers);
      return gst_h264_parser_parse_nal (self->h264, unit) == GST_H264_PARSER_OK;
    case GST_H264_NAL_SLICE:
    case GST_H264_NAL_SLICE_IDR:
      if (headers->bytes == 0 && !read_h264_slice (self, unit, headers))
        return FALSE;
      headers->bytes += unit->size;
      return TRUE;
    case GST_H264_NAL_SLICE_DPA:
    case GST_H264_NAL_SLICE_EXT:
      return FALSE;
    default:
      return TRUE;
  }
}

static gboolean
read_h265_slice (
    SrcirlsHeaderReader *self, GstH265NalUnit *unit, SrcirlsHeaders *headers)
{
  GstH265SliceHdr slice;

  if (gst_h265_parser_parse_slice_hdr (self->h265, unit, &slice) !=
      GST_H265_PARSER_OK)
    return FALSE;

  const GstH265SPS *sps = slice.pps->sps;

  headers->quantiser =
      BASE_QUANTISER + slice.pps->init_qp_minus26 + slice.qp_delta;
  headers->width = sps->width;
  headers->height = sps->height;
  headers->in_order =
      sps->max_num_reorder_pics[sps->max_sub_layers_minus1] == 0;
  headers->key = GST_H265_IS_NAL_TYPE_IRAP (unit->type);
  headers->open_group = GST_H265_IS_NAL_TYPE_CRA (unit->type);
  headers->leading = GST_H265_IS_NAL_TYPE_RASL (unit->type);
  /* An even type is unused within its temporal layer; higher ones may use it.
   */
  headers->disposable = !headers->key && unit->type % 2 == 0 &&
      unit->temporal_id_plus1 > sps->max_sub_layers_minus1;
  gst_h265_slice_hdr_free (&slice);
  return TRUE;
}

static gboolean
read_h265_unit (
    SrcirlsHeaderReader *self, GstH265NalUnit *unit, SrcirlsHeaders *headers)
{
  if (unit->layer_id > 0 || unit->type >= N_UNIT_TYPES)
    return FALSE;
  if (unit->type <= GST_H265_NAL_SLICE_CRA_NUT) {
    if (headers->bytes == 0 && !read_h265_slice (self, unit, headers))
      return FALSE;
    headers->bytes += unit->size;
  } else if (unit->type >= GST_H265_NAL_VPS && unit->type <= GST_H265_NAL_PPS) {
    note_parameters (
        self, unit->type, unit->data + unit->offset, unit->size, headers);
    return gst_h265_parser_parse_nal (self->h265, unit) == GST_H265_PARSER_OK;
  }
  return TRUE;
}

/* In a byte stream, the end of the buffer ends the last unit. */
static gboolean
find_h264_unit (SrcirlsHeaderReader *self, const GstMapInfo *data, guint offset,
    guint8 length_size, GstH264NalUnit *unit)
{
  GstH264ParserResult result = length_size
      ? gst_h264_parser_identify_nalu_avc (
            self->h264, data->data, offset, data->size, length_size, unit)
      : gst_h264_parser_identify_nalu (
            self->h264, data->data, offset, data->size, unit);

  return result == GST_H264_PARSER_OK ||
      (!length_size && result == GST_H264_PARSER_NO_NAL_END);
}

static gboolean
find_h265_unit (SrcirlsHeaderReader *self, const GstMapInfo *data, guint offset,
    guint8 length_size, GstH265NalUnit *unit)
{
  GstH265ParserResult result = length_size
      ? gst_h265_parser_identify_nalu_hevc (
            self->h265, data->data, offset, data->size, length_size, unit)
      : gst_h265_parser_identify_nalu (
            self->h265, data->data, offset, data->size, unit);

  return result == GST_H265_PARSER_OK ||
      (!length_size && result == GST_H265_PARSER_NO_NAL_END);
}

/* Reads the unit at or after @offset, and moves that past it. */
static gboolean
read_unit (SrcirlsHeaderReader *self, const GstMapInfo *data, guint *offset,
    guint8 length_size, SrcirlsHeaders *headers)
{
  if (self->h264) {
    GstH264NalUnit unit;

    if (!find_h264_unit (self, data, *offset, length_size, &unit))
      return FALSE;
    *offset = unit.offset + unit.size;
    return read_h264_unit (self, &unit, headers);
  }

  GstH265NalUnit unit;

  if (!find_h265_unit (self, data, *offset, length_size, &unit))
    return FALSE;
  *offset = unit.offset + unit.size;
  return read_h265_unit (self, &unit, headers);
}

/* Reads a count of @count_size bytes at @offset, and that many units. */
static gboolean
read_array (SrcirlsHeaderReader *self, const GstMapInfo *record, guint *offset,
    guint count_size, guint count_mask)
{
  SrcirlsHeaders unused = { 0 };

  *offset += count_size;
  if (*offset > record->size)
    return FALSE;
  for (guint n = record->data[*offset - 1] & count_mask; n > 0; n--)
    if (!read_unit (self, record, offset, 2, &unused))
      return FALSE;
  return TRUE;
}

static gboolean
read_configuration (SrcirlsHeaderReader *self, const GstMapInfo *record)
{
  guint offset = self->h264 ? AVC_LENGTH_SIZE_AT : HEVC_LENGTH_SIZE_AT;

  if (record->size < offset + 2)
    return FALSE;
  self->length_size = (record->data[offset++] & 3) + 1;
  if (self->h264)
    return read_array (self, record, &offset, 1, 0x1f) &&
        read_array (self, record, &offset, 1, 0xff);
  /* Each array starts with its units' type and a count of two bytes. */
  for (guint n = record->data[offset++]; n > 0; n--)
    if (!read_array (self, record, &offset, 3, 0xff))
      return FALSE;
  return TRUE;
}

static gboolean
configure (SrcirlsHeaderReader *self, const GstStructure *format)
{
  g_autoptr (GstBuffer) record = NULL;
  GstMapInfo data;

  if (!g_strcmp0 (
          gst_structure_get_string (format, "stream-format"), "byte-stream"))
    return TRUE;
  if (!gst_structure_get (
          format, "codec_data", GST_TYPE_BUFFER, &record, NULL) ||
      !gst_buffer_map (record, &data, GST_MAP_READ))
    return FALSE;

  gboolean understood = read_configuration (self, &data);

  gst_buffer_unmap (record, &data);
  return understood;
}

SrcirlsHeaderReader *
srcirls_header_reader_new (const GstCaps *caps)
{
  const GstStructure *format = gst_caps_get_structure (caps, 0);
  gboolean h264 = gst_structure_has_name (format, "video/x-h264");

  if ((!h264 && !gst_structure_has_name (format, "video/x-h265")) ||
      g_strcmp0 (gst_structure_get_string (format, "alignment"), "au") != 0)
    return NULL;

  SrcirlsHeaderReader *self = g_new0 (SrcirlsHeaderReader, 1);

  if (h264)
    self->h264 = gst_h264_nal_parser_new ();
  else
    self->h265 = gst_h265_parser_new ();
  if (!configure (self, format))
    g_clear_pointer (&self, srcirls_header_reader_free);
  return self;
}

void
srcirls_header_reader_free (SrcirlsHeaderReader *reader)
{
  g_clear_pointer (&reader->h264, gst_h264_nal_parser_free);
  g_clear_pointer (&reader->h265, gst_h265_parser_free);
  g_free (reader);
}

gboolean
srcirls_header_reader_read (
    SrcirlsHeaderReader *reader, GstBuffer *frame, SrcirlsHeaders *headers)
{
  SrcirlsHeaders read = { 0 };
  GstMapInfo data;
  gboolean sound = gst_buffer_map (frame, &data, GST_MAP_READ);

  if (sound) {
    /* Fewer bytes than a unit's prefix are padding. */
    for (guint offset = 0; sound && offset + 4 < data.size;)
      sound = read_unit (reader, &data, &offset, reader->length_size, &read);
    gst_buffer_unmap (frame, &data);
  }
  sound &= read.bytes > 0;
  *headers = sound ? read : (SrcirlsHeaders){ 0 };
  return sound;
}

/* H.265 made the "broken link" type for this: its slices are coded as those of
 * a "clean random access" picture are. */
void
srcirls_header_reader_mark_splice (
    SrcirlsHeaderReader *reader, GstBuffer *frame)
{
  GstH265NalUnit unit;
  GstMapInfo data;

  if (!gst_buffer_map (frame, &data, GST_MAP_READWRITE))
    return;
  for (guint offset = 0; offset + 4 < data.size &&
       find_h265_unit (reader, &data, offset, reader->length_size, &unit);
       offset = unit.offset + unit.size)
    if (GST_H265_IS_NAL_TYPE_CRA (unit.type))
      data.data[unit.offset] = GST_H265_NAL_SLICE_BLA_W_LP << 1;
  gst_buffer_unmap (frame, &data);
}
