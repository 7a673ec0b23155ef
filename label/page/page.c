/* The page is page/body.html with its style, its script, and the data that the
 * script's first lines describe. */
#include "label/page/page.h"

#include <gio/gio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/path.h"
#include "label/copies.h"
#include "label/corrections.h"
#include "label/discover.h"
#include "label/formats/totals.h"

/* About 10 kB each. They are shared out among the videos. */
#define PORTRAITS_OF_A_PAGE 2000
#define LEAST_PORTRAITS_OF_A_VIDEO 2

/* A group shows several, so that a mixed one is noticed; but only the first
 * groups do, which are the longest seen. */
#define PORTRAITS_OF_A_GROUP 4
#define GROUPS_SHOWN_IN_FULL 200

#define NO_PICTURE (-1)

typedef struct {
  const SrcirlsTotal *total;
  guint index;
  guint n_portraits;
  struct {
    GBytes *jpeg;
    gfloat merit;
  } portraits[PORTRAITS_OF_A_GROUP]; /* the best first */
} Person;

typedef struct {
  const LabelOptions *options;
  SrcirlsTotals *totals;
  guint n_groups;
  GHashTable *people;   /* a Person for each SrcirlsTotal */
  GHashTable *pictures; /* 1 more than the index of each GBytes */
  GString *pictures_json;
} Page;

static gint
by_merit (gconstpointer a, gconstpointer b)
{
  gfloat x = (*(SrcirlsAppearance *const *) a)->merit;
  gfloat y = (*(SrcirlsAppearance *const *) b)->merit;

  return (x < y) - (x > y);
}

void
label_page_thin_portraits (SrcirlsListing *listing, guint n_videos)
{
  guint room = MAX (PORTRAITS_OF_A_PAGE / n_videos, LEAST_PORTRAITS_OF_A_VIDEO);
  g_autoptr (GPtrArray) best = g_ptr_array_new (), others = g_ptr_array_new ();
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

  g_ptr_array_extend (best, listing->appearances, NULL, NULL);
  g_ptr_array_sort (best, by_merit);
  /* Everyone with a name keeps their best, whatever the room. */
  for (guint i = 0; i < best->len; i++) {
    SrcirlsAppearance *appearance = best->pdata[i];

    if (!appearance->portrait)
      continue;
    if (!appearance->name ||
        !g_hash_table_add (names, (gpointer) appearance->name))
      g_ptr_array_add (others, appearance);
  }
  room -= MIN (room, g_hash_table_size (names));
  for (guint i = room; i < others->len; i++)
    g_clear_pointer (
        &((SrcirlsAppearance *) others->pdata[i])->portrait, g_bytes_unref);
}

gboolean
label_page_takes_corrections (const LabelOptions *options)
{
  return (options->gallery || options->discover) && !options->photos;
}

static void
person_free (gpointer data)
{
  Person *person = data;

  for (guint i = 0; i < person->n_portraits; i++)
    g_bytes_unref (person->portraits[i].jpeg);
  g_free (person);
}

static Person *
find_person (const Page *page, const SrcirlsAppearance *appearance)
{
  return g_hash_table_lookup (
      page->people, srcirls_totals_find (page->totals, appearance));
}

static guint
room_for_portraits (const SrcirlsTotal *total)
{
  if (total->stranger > 0 && total->stranger <= GROUPS_SHOWN_IN_FULL)
    return PORTRAITS_OF_A_GROUP;
  return total->name || total->stranger > 0;
}

static void
offer_portrait (Person *person, const SrcirlsAppearance *appearance)
{
  guint room = room_for_portraits (person->total), at = 0;

  while (at < person->n_portraits &&
      person->portraits[at].merit >= appearance->merit)
    at++;
  if (at == room || !appearance->portrait)
    return;
  if (person->n_portraits == room)
    g_bytes_unref (person->portraits[--person->n_portraits].jpeg);
  for (guint i = person->n_portraits++; i > at; i--)
    person->portraits[i] = person->portraits[i - 1];
  person->portraits[at].jpeg = g_bytes_ref (appearance->portrait);
  person->portraits[at].merit = appearance->merit;
}

static void
add_picture (Page *page, GBytes *jpeg, JsonArray *indices)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (page->pictures, jpeg));

  if (jpeg && number == 0) {
    g_autofree gchar *text = g_base64_encode (
        g_bytes_get_data (jpeg, NULL), g_bytes_get_size (jpeg));

    number = g_hash_table_size (page->pictures) + 1;
    g_hash_table_insert (
        page->pictures, g_bytes_ref (jpeg), GUINT_TO_POINTER (number));
    g_string_append_printf (page->pictures_json,
        "%s\n\"data:image/jpeg;base64,%s\"", number > 1 ? "," : "", text);
  }
  json_array_add_int_element (indices, jpeg ? (gint) number - 1 : NO_PICTURE);
}

static void
set_absolute_path (JsonObject *object, const gchar *member, const gchar *path)
{
  g_autofree gchar *absolute = srcirls_absolute_path (path);

  srcirls_json_set_path (object, member, absolute);
}

static JsonObject *
describe_person (Page *page, const Person *person)
{
  const SrcirlsTotal *total = person->total;
  JsonObject *object = json_object_new ();
  JsonArray *pictures = json_array_new ();

  if (total->stranger) {
    g_autofree gchar *folder = label_discover_folder (
        page->options->discover, total->stranger, page->n_groups);

    json_object_set_string_member (object, "label", strrchr (folder, '/') + 1);
    json_object_set_string_member (object, "kind", "stranger");
    set_absolute_path (object, "folder", folder);
  } else {
    json_object_set_string_member (object, "label",
        srcirls_appearance_caption (&(SrcirlsAppearance){
            .status = total->status, .name = total->name }));
    json_object_set_string_member (
        object, "kind", srcirls_status_name (total->status));
  }
  srcirls_json_set_time (object, "seconds", total->on_screen);
  json_object_set_int_member (object, "videos", total->n_videos);
  for (guint i = 0; i < person->n_portraits; i++)
    add_picture (page, person->portraits[i].jpeg, pictures);
  json_object_set_array_member (object, "pictures", pictures);
  return object;
}

/* From @folder, a real path, so that the page and the videos can be moved
 * together. NULL if the video is no file. */
static gchar *
link_to (const LabelInput *input, const gchar *folder)
{
  g_autofree gchar *video = input->path ? realpath (input->path, NULL) : NULL;

  if (!video || !folder)
    return NULL;

  g_autofree gchar *inside = g_build_path ("/", folder, "/", NULL);
  GString *link = g_string_new ("./");
  gsize shared = 0;

  for (gsize i = 0; inside[i] && inside[i] == video[i]; i++)
    if (inside[i] == '/')
      shared = i + 1;
  for (const gchar *at = inside + shared; *at; at++)
    if (*at == '/')
      g_string_append (link, "../");
  g_string_append_uri_escaped (link, video + shared, "/", FALSE);
  return g_string_free (link, FALSE);
}

static void
add_seconds (JsonArray *array, GstClockTime time)
{
  GstClockTime milliseconds = GST_TIME_AS_MSECONDS (time);

  json_array_add_double_element (array, milliseconds / 1000.0);
}

static void
add_anchor (JsonArray *fields, const LabelAnchor *anchor)
{
  add_seconds (fields, anchor->time);
  json_array_add_double_element (fields, roundf (1000 * anchor->point.x) / 1e3);
  json_array_add_double_element (fields, roundf (1000 * anchor->point.y) / 1e3);
}

static JsonObject *
describe_video (Page *page, const LabelVideo *video, const gchar *folder)
{
  const SrcirlsListing *listing = video->listing;
  g_autofree gchar *link = link_to (video->input, folder);
  JsonObject *object = json_object_new ();
  JsonArray *appearances = json_array_new ();
  SrcirlsFingerprint key;
  gboolean has_key = video->anchors && video->input->path &&
      label_content_key (video->input->path, &key);

  if (has_key)
    json_object_set_string_member (object, "key", key.hex);
  srcirls_json_set_path (object, "name", listing->file);
  json_object_set_string_member (object, "url", link);
  if (video->input->is_photo)
    json_object_set_boolean_member (object, "photo", TRUE);
  srcirls_json_set_time (object, "duration", listing->duration);
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    JsonArray *fields = json_array_new ();

    json_array_add_int_element (fields, find_person (page, appearance)->index);
    add_seconds (fields, appearance->start);
    add_seconds (fields, appearance->end);
    json_array_add_double_element (
        fields, (gint) (100 * appearance->score + 0.5) / 100.0);
    add_picture (page, appearance->portrait, fields);
    if (has_key)
      add_anchor (fields, &g_array_index (video->anchors, LabelAnchor, i));
    json_array_add_array_element (appearances, fields);
  }
  json_object_set_array_member (object, "appearances", appearances);
  return object;
}

/* Returns the totals in the order of the people's indices. */
static GPtrArray *
gather_people (Page *page, const GPtrArray *videos)
{
  LabelVideo **all = (gpointer) videos->pdata;

  for (guint i = 0; i < videos->len; i++)
    srcirls_totals_add (page->totals, all[i]->listing);

  GPtrArray *totals = srcirls_totals_list (page->totals);

  for (guint i = 0; i < totals->len; i++) {
    Person person = { .total = totals->pdata[i], .index = i };

    page->n_groups = MAX (page->n_groups, person.total->stranger);
    g_hash_table_insert (
        page->people, totals->pdata[i], g_memdup2 (&person, sizeof person));
  }
  for (guint i = 0; i < videos->len; i++) {
    const GPtrArray *appearances = all[i]->listing->appearances;

    for (guint j = 0; j < appearances->len; j++)
      offer_portrait (
          find_person (page, appearances->pdata[j]), appearances->pdata[j]);
    label_page_thin_portraits (all[i]->listing, videos->len);
  }
  return totals;
}

/* The gallery that takes the changes: without one, a new one beside the
 * strangers' folders. */
static void
set_gallery (JsonObject *archive, const LabelOptions *options)
{
  if (options->gallery) {
    set_absolute_path (archive, "gallery", options->gallery);
    return;
  }

  g_autofree gchar *real = realpath (options->discover, NULL);
  g_autofree gchar *beside =
      g_strconcat (real ? real : options->discover, ".gallery", NULL);

  set_absolute_path (archive, "gallery", beside);
}

static gchar *
describe_archive (Page *page, const GPtrArray *videos)
{
  g_autoptr (GPtrArray) totals = gather_people (page, videos);
  g_autofree gchar *given = g_path_get_dirname (page->options->html);
  g_autofree gchar *folder = realpath (given, NULL);
  g_autoptr (JsonObject) archive = json_object_new ();
  JsonArray *people = json_array_new (), *described = json_array_new ();

  for (guint i = 0; i < videos->len; i++)
    json_array_add_object_element (
        described, describe_video (page, videos->pdata[i], folder));
  for (guint i = 0; i < totals->len; i++)
    json_array_add_object_element (people,
        describe_person (
            page, g_hash_table_lookup (page->people, totals->pdata[i])));
  json_object_set_array_member (archive, "people", people);
  json_object_set_array_member (archive, "videos", described);
  if (label_page_takes_corrections (page->options))
    set_gallery (archive, page->options);

  /* No name can end the element that holds it. */
  g_autofree gchar *json = srcirls_json_line (archive);
  g_auto (GStrv) pieces = g_strsplit (json, "<", -1);

  return g_strjoinv ("\\u003c", pieces);
}

/* Ends with a zero, and lasts as long as the program. */
static const gchar *
resource (const gchar *name)
{
  g_autofree gchar *path = g_strconcat ("/srcirls/label/", name, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, 0, NULL);

  return g_bytes_get_data (bytes, NULL);
}

/* Lets the browser use @text, and nothing else of its kind. */
static void
append_permit (GString *out, const gchar *directive, const gchar *text)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize size = sizeof digest;

  g_checksum_update (checksum, (const guchar *) text, -1);
  g_checksum_get_digest (checksum, digest, &size);

  g_autofree gchar *hash = g_base64_encode (digest, size);

  g_string_append_printf (out, "; %s 'sha256-%s'", directive, hash);
}

void
label_page_format (
    GString *out, const LabelOptions *options, const GPtrArray *videos)
{
  g_autoptr (SrcirlsTotals) totals = srcirls_totals_new ();
  g_autoptr (GHashTable) people =
      g_hash_table_new_full (NULL, NULL, NULL, person_free);
  g_autoptr (GHashTable) pictures =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GString) pictures_json = g_string_new (NULL);
  Page page = { options, totals, 0, people, pictures, pictures_json };
  g_autofree gchar *archive = describe_archive (&page, videos);
  const gchar *style = resource ("page.css"), *script = resource ("page.js");

  g_string_append (out,
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
      "'none'; img-src data: 'self' file:; media-src 'self' file:");
  append_permit (out, "style-src", style);
  append_permit (out, "script-src", script);
  g_string_append_printf (out,
      "\">\n<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>Who appears when</title>\n<style>%s</style>\n%s"
      "<script type=\"application/json\" id=\"archive\">%s</script>\n"
      "<script type=\"application/json\" id=\"pictures\">[%s]</script>\n"
      "<script type=\"module\">%s</script>\n</html>\n",
      style, resource ("body.html"), archive, pictures_json->str, script);
}
