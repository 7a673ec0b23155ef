/* Answers to a probe, sound and damaged. Nothing is sent. */
#include <string.h>

#include "gallery/name.h"
#include "service/setup/onvif-discovery.h"

#define HOST "192.0.2.2"

static const gchar answer[] =
    "<s:Envelope xmlns:s='urn:s'><s:Header><RelatesTo>urn:uuid:7</RelatesTo>"
    "</s:Header><s:Body><ProbeMatch>"
    "<Scopes>onvif://www.onvif.org/name/Front%20door</Scopes>"
    "<XAddrs>https://192.0.2.3/a http://me:pw@192.0.2.3:8080/onvif</XAddrs>"
    "</ProbeMatch></s:Body></s:Envelope>";

static GArray *
read_answer (const gchar *text, const gchar *id)
{
  GArray *devices = onvif_devices_new ();

  onvif_read_answer (devices, text, strlen (text), id, HOST);
  return devices;
}

static void
test_sound (void)
{
  g_autoptr (GArray) devices = read_answer (answer, "7");
  const OnvifDevice *device = &g_array_index (devices, OnvifDevice, 0);

  g_assert_cmpstr (device->name, ==, "Front door");
  g_assert_cmpstr (device->address, ==, "http://" HOST ":8080/onvif");
  onvif_read_answer (devices, answer, strlen (answer), "7", HOST);
  g_assert_cmpuint (devices->len, ==, 1);

  g_autofree gchar *with_dtd =
      g_strconcat ("<!DOCTYPE a [<!ENTITY b 'c'>]>", answer, NULL);
  g_autoptr (GArray) refused = read_answer (with_dtd, "7");
  g_autoptr (GArray) unasked = read_answer (answer, "8");

  g_assert_cmpuint (refused->len + unasked->len, ==, 0);
}

static void
test_damaged (void)
{
  static const gchar *const pieces[] = { "<", ">", "<a/>", "&", "&#10;", "%",
    "%00", "%0A", "%ff", "\xff", "@", ":", "//", "[", " ", "99999999999",
    "<![CDATA[", "<!---->" };
  g_autoptr (GRand) random = g_rand_new_with_seed (23);
  guint n_found = 0, n_rounds = 5000;

  for (guint i = 0; i < n_rounds; i++) {
    g_autoptr (GString) text = g_string_new (answer);

    for (gint n = g_rand_int_range (random, 1, 4); n > 0; n--) {
      gint at = g_rand_int_range (random, 0, (gint) text->len);
      gint length = g_rand_int_range (random, 0, 12);

      g_string_erase (text, at, MIN (length, (gint) text->len - at));
      g_string_insert (text, at,
          pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
    }

    g_autoptr (GArray) devices = read_answer (text->str, "7");

    if (devices->len == 0)
      continue;

    const OnvifDevice *device = &g_array_index (devices, OnvifDevice, 0);

    n_found++;
    g_assert_true (srcirls_text_is_storable (device->name));
    g_assert_true (
        g_regex_match_simple ("^https?://\\Q" HOST "\\E(:\\d+)?(/|$)",
            device->address, G_REGEX_RAW, 0));
  }
  g_assert_true (n_found > 100 && n_found < n_rounds / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/onvif/sound", test_sound);
  g_test_add_func ("/onvif/damaged", test_damaged);
  return g_test_run ();
}
