#include "gallery-tools/photo/xmp.h"

#include <libxml/parser.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "gallery-tools/photo/rdf.h"
#include "gallery/name.h"

#define MAX_XMP_SIZE (16 << 20)

/* A region's description, followed by the name. Programs keep it, and so it no
 * longer fits once a user has renamed the region. */
#define GUESS_NOTE "Guessed by srcirls: "

static const SrcirlsSchema mwg = { "mwg-rs",
  "http://www.metadataworkinggroup.com/schemas/regions/" };
static const SrcirlsSchema area = { "stArea",
  "http://ns.adobe.com/xmp/sType/Area#" };
static const SrcirlsSchema dimensions = { "stDim",
  "http://ns.adobe.com/xap/1.0/sType/Dimensions#" };
static const SrcirlsSchema microsoft_list = { "MPRI",
  "http://ns.microsoft.com/photo/1.2/t/RegionInfo#" };
static const SrcirlsSchema microsoft_region = { "MPReg",
  "http://ns.microsoft.com/photo/1.2/t/Region#" };
static const SrcirlsSchema iptc = { "Iptc4xmpExt",
  "http://iptc.org/std/Iptc4xmpExt/2008-02-29/" };
static const SrcirlsSchema own = { "srcirls", "urn:srcirls:xmp:1#" };

/* What programs call a face that has no name. */
static const gchar *const placeholders[] = { "Unknown", "Unconfirmed",
  "Ignored", "ffffffffffffffff", NULL };

struct _SrcirlsXmp {
  xmlDoc *document;
  xmlNode *rdf;
};

static void
clear_tag (gpointer tag)
{
  g_free (((SrcirlsFaceTag *) tag)->name);
}

GArray *
srcirls_face_tags_new (void)
{
  GArray *tags = g_array_new (FALSE, FALSE, sizeof (SrcirlsFaceTag));

  g_array_set_clear_func (tags, clear_tag);
  return tags;
}

static gpointer
start_libxml (gpointer unused)
{
  xmlInitParser ();
  return NULL;
}

SrcirlsXmp *
srcirls_xmp_parse (const gchar *name, GBytes *text, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (SrcirlsXmp) self = g_new0 (SrcirlsXmp, 1);
  gsize size;
  const gchar *data = g_bytes_get_data (text, &size);

  g_once (&once, start_libxml, NULL);
  /* In a photo, a zero may follow the last tag. */
  while (
      size > 1 && data[size - 1] == '\0' && data[1] != '\0' && data[0] == '<')
    size--;
  if (size > 0 && size <= MAX_XMP_SIZE)
    self->document = xmlReadMemory (data, (gint) size, NULL, NULL,
        XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_NOERROR |
            XML_PARSE_NOWARNING);
  /* XMP has no document type, so no entity is ever expanded. */
  if (self->document && !self->document->intSubset)
    self->rdf = srcirls_rdf_find (
        (xmlNode *) self->document, &srcirls_rdf_schema, "RDF");
  if (self->rdf)
    return g_steal_pointer (&self);
  g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_DAMAGED,
      "%s: its XMP metadata is damaged", name);
  return NULL;
}

SrcirlsXmp *
srcirls_xmp_load (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);

  if (file && file->size > MAX_XMP_SIZE) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
        "%s: it is past the limit of %d MB for XMP", path, MAX_XMP_SIZE >> 20);
    return NULL;
  }

  g_autoptr (GBytes) text =
      file ? srcirls_file_load (file, 0, file->size, error) : NULL;
  return text ? srcirls_xmp_parse (path, text, error) : NULL;
}

SrcirlsXmp *
srcirls_xmp_new (void)
{
  gchar *empty = g_strdup_printf ("<x:xmpmeta xmlns:x='adobe:ns:meta/'>"
                                  "<rdf:RDF xmlns:rdf='%s'/></x:xmpmeta>",
      srcirls_rdf_schema.uri);
  g_autoptr (GBytes) text = g_bytes_new_take (empty, strlen (empty));

  return srcirls_xmp_parse ("", text, NULL);
}

void
srcirls_xmp_free (SrcirlsXmp *self)
{
  xmlFreeDoc (self->document);
  g_free (self);
}

GStrv
srcirls_xmp_find_sidecars (const gchar *path)
{
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  const gchar *dot = strrchr (path, '.');
  const gsize stems[] = { strlen (path),
    dot && !strchr (dot, '/') ? (gsize) (dot - path) : strlen (path) };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (stems); i++) {
    g_autofree gchar *sidecar = g_strdup_printf (
        "%.*s.%s", (gint) stems[i / 2], path, i % 2 ? "XMP" : "xmp");

    if (g_file_test (sidecar, G_FILE_TEST_IS_REGULAR))
      g_strv_builder_add (found, sidecar);
  }
  return g_strv_builder_end (found);
}

gboolean
srcirls_is_named_as_xmp (const gchar *path)
{
  return g_str_has_suffix (path, ".xmp") || g_str_has_suffix (path, ".XMP");
}

static gboolean
is_guess (xmlNode *region)
{
  g_autofree gchar *name = srcirls_rdf_get (region, &mwg, "Name");
  g_autofree gchar *note = srcirls_rdf_get (region, &mwg, "Description");

  return name && note && g_str_has_prefix (note, GUESS_NOTE) &&
      g_str_equal (note + strlen (GUESS_NOTE), name);
}

static void
add_tag (GArray *tags, const gchar *name, SrcirlsBox box, gboolean guessed)
{
  SrcirlsFaceTag tag = { .is_guess = guessed,
    .box = srcirls_box_intersect (box, (SrcirlsBox){ 0, 0, 1, 1 }) };

  if (!name || g_strv_contains (placeholders, name) || tag.box.width <= 0 ||
      tag.box.height <= 0)
    return;

  /* A no-break space, as in a pasted name, must not make a second person. */
  g_autoptr (GString) plain = g_string_new (name);

  g_string_replace (plain, "\u00a0", " ", 0);
  tag.name = srcirls_name_normalise (plain->str, NULL);
  if (tag.name)
    g_array_append_val (tags, tag);
}

/* MWG gives a region's centre. */
static void
read_mwg_region (xmlNode *region, GArray *tags)
{
  g_autofree gchar *name = srcirls_rdf_get (region, &mwg, "Name");
  g_autofree gchar *type = srcirls_rdf_get (region, &mwg, "Type");
  xmlNode *box = srcirls_rdf_find (region, &mwg, "Area");
  gfloat numbers[4];

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = (gfloat) CLAMP (
        srcirls_rdf_get_number (box, &area, (gchar[]){ "xywh"[i], 0 }), -1, 2);
  if (!type || g_str_equal (type, "Face"))
    add_tag (tags, name,
        srcirls_box_around (
            (SrcirlsPoint){ numbers[0], numbers[1] }, numbers[2], numbers[3]),
        is_guess (region));
}

/* Microsoft gives "left, top, width, height". */
static void
read_microsoft_region (xmlNode *region, GArray *tags)
{
  g_autofree gchar *name =
      srcirls_rdf_get (region, &microsoft_region, "PersonDisplayName");
  g_autofree gchar *text =
      srcirls_rdf_get (region, &microsoft_region, "Rectangle");
  g_auto (GStrv) parts = g_strsplit (text ? text : "", ",", -1);
  gfloat numbers[4];

  if (g_strv_length (parts) != G_N_ELEMENTS (numbers))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    gdouble number = g_ascii_strtod (parts[i], NULL);

    numbers[i] = number >= -1 && number <= 2 ? (gfloat) number : 0;
  }
  add_tag (tags, name,
      (SrcirlsBox){ numbers[0], numbers[1], numbers[2], numbers[3] }, FALSE);
}

static xmlNode *
first_item (
    const SrcirlsXmp *self, const SrcirlsSchema *schema, const gchar *list)
{
  return srcirls_rdf_first_item (srcirls_rdf_find (self->rdf, schema, list));
}

GArray *
srcirls_xmp_get_faces (const SrcirlsXmp *self)
{
  GArray *tags = srcirls_face_tags_new ();

  for (xmlNode *region = first_item (self, &mwg, "RegionList"); region;
       region = xmlNextElementSibling (region))
    read_mwg_region (region, tags);
  for (guint i = 0; i < tags->len; i++) {
    if (!g_array_index (tags, SrcirlsFaceTag, i).is_guess)
      return tags;
  }
  for (xmlNode *region = first_item (self, &microsoft_list, "Regions"); region;
       region = xmlNextElementSibling (region))
    read_microsoft_region (region, tags);
  return tags;
}

void
srcirls_xmp_get_size (const SrcirlsXmp *self, gint *width, gint *height)
{
  xmlNode *size = srcirls_rdf_find (self->rdf, &mwg, "AppliedToDimensions");
  gdouble across = srcirls_rdf_get_number (size, &dimensions, "w");
  gdouble down = srcirls_rdf_get_number (size, &dimensions, "h");

  *width = (gint) CLAMP (across, 0, G_MAXINT);
  *height = (gint) CLAMP (down, 0, G_MAXINT);
}

/* The structure that holds the document's properties. */
static xmlNode *
top (SrcirlsXmp *self)
{
  xmlNode *description = xmlFirstElementChild (self->rdf);

  if (!description) {
    description =
        srcirls_rdf_add (self->rdf, &srcirls_rdf_schema, "Description", NULL);
    xmlSetNsProp (description, description->ns, (const xmlChar *) "about",
        (const xmlChar *) "");
  }
  return description;
}

/* The list of that name, which is made in @parent if there is none. */
static xmlNode *
need_list (SrcirlsXmp *self, xmlNode *parent, const SrcirlsSchema *schema,
    const gchar *name)
{
  xmlNode *list = srcirls_rdf_find (self->rdf, schema, name);

  return list ? list : srcirls_rdf_add_list (parent, schema, name);
}

static xmlNode *
find_item (xmlNode *first, const gchar *text)
{
  for (xmlNode *item = first; item; item = xmlNextElementSibling (item)) {
    g_autofree gchar *own_text = srcirls_rdf_text (item);

    if (g_str_equal (own_text, text))
      return item;
  }
  return NULL;
}

/* A checksum of the user's regions, or NULL if there are none. */
static gchar *
sum_up_tags (const SrcirlsXmp *self)
{
  g_autoptr (GArray) tags = srcirls_xmp_get_faces (self);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < tags->len; i++) {
    const SrcirlsFaceTag *tag = &g_array_index (tags, SrcirlsFaceTag, i);
    SrcirlsPoint centre = srcirls_box_centre (tag->box);

    if (!tag->is_guess)
      g_string_append_printf (
          text, "%s %.0f %.0f\n", tag->name, 100 * centre.x, 100 * centre.y);
  }
  return text->len > 0
      ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, -1)
      : NULL;
}

void
srcirls_xmp_mark_as_copy (SrcirlsXmp *self)
{
  g_autofree gchar *sum = sum_up_tags (self);

  if (sum && !srcirls_xmp_is_copy (self))
    srcirls_rdf_add_item (need_list (self, top (self), &own, "Copied"), sum);
}

gboolean
srcirls_xmp_is_copy (const SrcirlsXmp *self)
{
  g_autofree gchar *sum = sum_up_tags (self);

  return sum && find_item (first_item (self, &own, "Copied"), sum);
}

static gboolean
has_name (const GArray *tags, const gchar *name)
{
  for (guint i = 0; i < tags->len; i++) {
    if (g_str_equal (g_array_index (tags, SrcirlsFaceTag, i).name, name))
      return TRUE;
  }
  return FALSE;
}

static void
remove_guesses (SrcirlsXmp *self)
{
  xmlNode *next;

  for (xmlNode *region = first_item (self, &mwg, "RegionList"); region;
       region = next) {
    next = xmlNextElementSibling (region);
    if (is_guess (region))
      srcirls_rdf_remove (region);
  }

  /* A name stays if the user has made its region their own. */
  g_autoptr (GArray) tags = srcirls_xmp_get_faces (self);
  for (xmlNode *item = first_item (self, &own, "Guessed"); item; item = next) {
    g_autofree gchar *name = srcirls_rdf_text (item);
    xmlNode *person =
        find_item (first_item (self, &iptc, "PersonInImage"), name);

    next = xmlNextElementSibling (item);
    if (person && !has_name (tags, name))
      srcirls_rdf_remove (person);
    srcirls_rdf_remove (item);
  }
}

static void
add_number (xmlNode *node, const SrcirlsSchema *schema, const gchar *name,
    gdouble number)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  srcirls_rdf_add (
      node, schema, name, g_ascii_formatd (text, sizeof text, "%.5g", number));
}

static xmlNode *
need_region_list (SrcirlsXmp *self, gint width, gint height)
{
  xmlNode *regions = srcirls_rdf_find (self->rdf, &mwg, "Regions");

  if (!regions) {
    regions = srcirls_rdf_add_structure (top (self), &mwg, "Regions");

    xmlNode *size =
        srcirls_rdf_add_structure (regions, &mwg, "AppliedToDimensions");
    add_number (size, &dimensions, "w", width);
    add_number (size, &dimensions, "h", height);
    srcirls_rdf_add (size, &dimensions, "unit", "pixel");
  }
  return need_list (self, regions, &mwg, "RegionList");
}

static void
add_region (xmlNode *list, const SrcirlsFaceTag *guess)
{
  g_autofree gchar *note = g_strconcat (GUESS_NOTE, guess->name, NULL);
  xmlNode *region = srcirls_rdf_add_item (list, NULL);
  SrcirlsPoint centre = srcirls_box_centre (guess->box);

  srcirls_rdf_add (region, &mwg, "Name", guess->name);
  srcirls_rdf_add (region, &mwg, "Type", "Face");
  srcirls_rdf_add (region, &mwg, "Description", note);

  xmlNode *box = srcirls_rdf_add_structure (region, &mwg, "Area");
  add_number (box, &area, "x", centre.x);
  add_number (box, &area, "y", centre.y);
  add_number (box, &area, "w", guess->box.width);
  add_number (box, &area, "h", guess->box.height);
  srcirls_rdf_add (box, &area, "unit", "normalized");
}

static void
add_person (SrcirlsXmp *self, const gchar *name)
{
  if (find_item (first_item (self, &iptc, "PersonInImage"), name))
    return;
  srcirls_rdf_add_item (
      need_list (self, top (self), &iptc, "PersonInImage"), name);
  srcirls_rdf_add_item (need_list (self, top (self), &own, "Guessed"), name);
}

static gboolean
is_tagged (const GArray *tags, const SrcirlsFaceTag *guess)
{
  for (guint i = 0; i < tags->len; i++) {
    if (srcirls_box_contains (g_array_index (tags, SrcirlsFaceTag, i).box,
            srcirls_box_centre (guess->box)))
      return TRUE;
  }
  return has_name (tags, guess->name);
}

void
srcirls_xmp_set_guesses (
    SrcirlsXmp *self, const GArray *guesses, gint width, gint height)
{
  remove_guesses (self);

  g_autoptr (GArray) tags = srcirls_xmp_get_faces (self);
  for (guint i = 0; i < guesses->len; i++) {
    const SrcirlsFaceTag *guess = &g_array_index (guesses, SrcirlsFaceTag, i);

    if (srcirls_box_area (guess->box) > 0) {
      if (is_tagged (tags, guess))
        continue;
      add_region (need_region_list (self, width, height), guess);
    }
    add_person (self, guess->name);
  }
}

void
srcirls_xmp_format (const SrcirlsXmp *self, GString *out)
{
  xmlChar *text = NULL;
  gint size = 0;

  xmlDocDumpFormatMemoryEnc (self->document, &text, &size, "UTF-8", TRUE);
  g_string_append_len (out, (const gchar *) text, size);
  xmlFree (text);
}
