#include "service/setup/soap.h"

#include <libxml/parser.h>

xmlDoc *
soap_parse (const gchar *text, gsize size)
{
  static gsize ready;

  if (g_once_init_enter (&ready)) {
    xmlInitParser ();
    g_once_init_leave (&ready, 1);
  }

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
