#include "service/setup/soap.h"

#include <libxml/parser.h>

static void
ignore_error (void *unused, const char *format, ...)
{
}

xmlDoc *
soap_parse (const gchar *text, gsize size)
{
  static gsize ready;

  if (g_once_init_enter (&ready)) {
    xmlInitParser ();
    g_once_init_leave (&ready, 1);
  }
  /* In spite of the options, libxml2 would print errors of encoding. Each
   * thread has a handler of its own. */
  xmlSetGenericErrorFunc (NULL, ignore_error);

  g_autoptr (xmlDoc) document = xmlReadMemory (text, (gint) size, NULL, NULL,
      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);

  return document && !document->intSubset ? g_steal_pointer (&document) : NULL;
}

/* The element after @node in the document's order, within @top. */
static xmlNode *
step (xmlNode *node, const xmlNode *top)
{
  xmlNode *next = xmlFirstElementChild (node);

  for (; !next && node != top; node = node->parent)
    next = xmlNextElementSibling (node);
  return next;
}

GPtrArray *
soap_find_all (xmlNode *node, const gchar *name)
{
  GPtrArray *found = g_ptr_array_new ();

  for (xmlNode *at = node; at; at = step (at, node))
    if (xmlStrEqual (at->name, (const xmlChar *) name))
      g_ptr_array_add (found, at);
  return found;
}

xmlNode *
soap_find (xmlNode *node, const gchar *name)
{
  g_autoptr (GPtrArray) found = soap_find_all (node, name);

  return found->len > 0 ? found->pdata[0] : NULL;
}

gchar *
soap_text (xmlNode *node, const gchar *name)
{
  xmlChar *content = xmlNodeGetContent (soap_find (node, name));
  gchar *text = g_strdup ((const gchar *) content);

  xmlFree (content);
  return text ? g_strstrip (text) : NULL;
}

gint
soap_number (xmlNode *node, const gchar *name)
{
  g_autofree gchar *text = soap_text (node, name);
  guint64 number = 0;

  if (text)
    g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT16, &number, NULL);
  return (gint) number;
}

/* g_uri_parse() can give a path without a slash, which g_uri_join() refuses. */
gchar *
soap_join_address (
    GUri *like, const gchar *host, const gchar *path, const gchar *query)
{
  g_autofree gchar *rooted =
      g_strconcat (*path && *path != '/' ? "/" : "", path, NULL);

  return g_uri_join (G_URI_FLAGS_ENCODED, g_uri_get_scheme (like), NULL, host,
      g_uri_get_port (like), rooted, query, NULL);
}
