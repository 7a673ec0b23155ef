/* XMP's properties in a libxml2 tree. RDF lets a program write each of them as
 * an attribute or as an element, and a structure with or without a wrapper. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

typedef struct {
  const gchar *prefix; /* used if the document has none for the URI yet */
  const gchar *uri;
} SrcirlsSchema;

extern const SrcirlsSchema srcirls_rdf_schema;

/* The first element of that name under @node, at any depth; or NULL. All
 * functions that read take a NULL node as an empty one. */
xmlNode *srcirls_rdf_find (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name);

/* The text of a field of the structure @node, or NULL. */
gchar *srcirls_rdf_get (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name);

/* The same as a number, or 0. */
gdouble srcirls_rdf_get_number (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name);

/* The first item of the list @property; xmlNextElementSibling () gives the
 * rest. */
xmlNode *srcirls_rdf_first_item (xmlNode *property);
gchar *srcirls_rdf_text (xmlNode *node);

/* These append to the structure @node: a field with a @text, a structure, and
 * an empty list. */
xmlNode *srcirls_rdf_add (xmlNode *node, const SrcirlsSchema *schema,
    const gchar *name, const gchar *text);
xmlNode *srcirls_rdf_add_structure (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name);
xmlNode *srcirls_rdf_add_list (
    xmlNode *node, const SrcirlsSchema *schema, const gchar *name);

/* Appends to the list @property a @text, or a structure if that is NULL. */
xmlNode *srcirls_rdf_add_item (xmlNode *property, const gchar *text);

void srcirls_rdf_remove (xmlNode *node);
