#include "gallery-tools/photo/rdf.h"

#include <math.h>
#include <string.h>

#define TEXT(string) ((const xmlChar *) (string))

const SrcirlsSchema srcirls_rdf_schema = { "rdf",
  "http://www.w3.org/1999/02/22-rdf-syntax-ns#" };

/* Microsoft's own examples begin its URIs with both http and https. */
static gboolean
is_in (const xmlNs *space, const SrcirlsSchema *schema)
{
  return space && space->href &&
      g_strcmp0 (strchr ((const gchar *) space->href, ':'),
          strchr (schema->uri, ':')) == 0;
}

static gboolean
is_named (const xmlNode *node, const SrcirlsSchema *schema, const gchar *name)
{
  return node && xmlStrEqual (node->name, TEXT (name)) &&
      is_in (node->ns, schema);
}

xmlNode *
srcirls_rdf_find (xmlNode *node, const SrcirlsSchema *schema, const gchar *name)
{
  /* libxml2 refuses a document that is nested more than 256 deep. */
  for (xmlNode *child = xmlFirstElementChild (node); child;
       child = xmlNextElementSibling (child)) {
    xmlNode *found = is_named (child, schema, name)
        ? child
        : srcirls_rdf_find (child, schema, name);

    if (found)
      return found;
  }
  return NULL;
}

/* The node that holds the fields of a structure. */
static xmlNode *
unwrap (xmlNode *node)
{
  xmlNode *child = xmlFirstElementChild (node);

  return is_named (child, &srcirls_rdf_schema, "Description") ? child : node;
}

gchar *
srcirls_rdf_text (xmlNode *node)
{
  xmlChar *content = xmlNodeGetContent (node);
  gchar *text = g_strdup (content ? (const gchar *) content : "");

  xmlFree (content);
  return text;
}

gchar *
srcirls_rdf_get (xmlNode *node, const SrcirlsSchema *schema, const gchar *name)
{
  if (!node)
    return NULL;
  node = unwrap (node);
  for (xmlAttr *field = node->properties; field; field = field->next) {
    if (xmlStrEqual (field->name, TEXT (name)) && is_in (field->ns, schema))
      return srcirls_rdf_text ((xmlNode *) field);
  }
  for (xmlNode *field = xmlFirstElementChild (node); field;
       field = xmlNextElementSibling (field)) {
    if (is_named (field, schema, name))
      return srcirls_rdf_text (field);
  }
  return NULL;
}

gdouble
srcirls_rdf_get_number (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name)
{
  g_autofree gchar *text = srcirls_rdf_get (node, schema, name);
  gdouble number = text ? g_ascii_strtod (text, NULL) : 0;

  return isfinite (number) ? number : 0;
}

xmlNode *
srcirls_rdf_first_item (xmlNode *property)
{
  return xmlFirstElementChild (xmlFirstElementChild (property));
}

/* Declares the schema on @node, unless it is known there. */
static xmlNs *
use_schema (xmlNode *node, const SrcirlsSchema *schema)
{
  xmlNs *known = xmlSearchNsByHref (node->doc, node, TEXT (schema->uri));

  return known ? known
               : xmlNewNs (node, TEXT (schema->uri), TEXT (schema->prefix));
}

xmlNode *
srcirls_rdf_add (xmlNode *node, const SrcirlsSchema *schema, const gchar *name,
    const gchar *text)
{
  g_autoptr (GString) valid = g_string_new (text);

  /* Characters that a name may hold and XML may not. */
  g_string_replace (valid, "\ufffe", "\ufffd", 0);
  g_string_replace (valid, "\uffff", "\ufffd", 0);

  xmlNode *field = xmlNewTextChild (
      unwrap (node), NULL, TEXT (name), text ? TEXT (valid->str) : NULL);

  xmlSetNs (field, use_schema (field, schema));
  return field;
}

xmlNode *
srcirls_rdf_add_structure (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name)
{
  xmlNode *field = srcirls_rdf_add (node, schema, name, NULL);

  xmlSetNsProp (field, use_schema (field, &srcirls_rdf_schema),
      TEXT ("parseType"), TEXT ("Resource"));
  return field;
}

xmlNode *
srcirls_rdf_add_list (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name)
{
  xmlNode *property = srcirls_rdf_add (node, schema, name, NULL);

  srcirls_rdf_add (property, &srcirls_rdf_schema, "Bag", NULL);
  return property;
}

xmlNode *
srcirls_rdf_add_item (xmlNode *property, const gchar *text)
{
  xmlNode *bag = xmlFirstElementChild (property);

  /* Some programs write a list of one as plain text. */
  if (!bag) {
    g_autofree gchar *only = srcirls_rdf_text (property);

    xmlNodeSetContent (property, NULL);
    bag = srcirls_rdf_add (property, &srcirls_rdf_schema, "Bag", NULL);
    if (*g_strstrip (only))
      srcirls_rdf_add (bag, &srcirls_rdf_schema, "li", only);
  }
  return text ? srcirls_rdf_add (bag, &srcirls_rdf_schema, "li", text)
              : srcirls_rdf_add_structure (bag, &srcirls_rdf_schema, "li");
}

void
srcirls_rdf_remove (xmlNode *node)
{
  xmlUnlinkNode (node);
  xmlFreeNode (node);
}
