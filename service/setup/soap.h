/* The XML of ONVIF. Elements are found by their local names, since cameras
 * differ in their namespaces and prefixes. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

/* It declares the prefix a, since some cameras read a MessageID only if that
 * element has no attribute. */
#define SOAP_ENVELOPE                                                \
  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"                       \
  "<s:Envelope xmlns:s=\"http://www.w3.org/2003/05/soap-envelope\" " \
  "xmlns:a=\"http://schemas.xmlsoap.org/ws/2004/08/addressing\">"    \
  "<s:Header>%s</s:Header><s:Body>%s</s:Body></s:Envelope>"

/* NULL unless it is XML without a DTD, which SOAP forbids. */
xmlDoc *soap_parse (const gchar *text, gsize size);

/* Each element @name under @node, which may be NULL, as xmlNode. */
GPtrArray *soap_find_all (xmlNode *node, const gchar *name);

/* The first of those, and its text without the space around it; or NULL. */
xmlNode *soap_find (xmlNode *node, const gchar *name);
gchar *soap_text (xmlNode *node, const gchar *name);

/* 0 unless that text is a number from 0 to 65535. */
gint soap_number (xmlNode *node, const gchar *name);

/* An address with the scheme and port of @like, and with no login. @path need
 * not start with a slash, and @query may be NULL. */
gchar *soap_join_address (
    GUri *like, const gchar *host, const gchar *path, const gchar *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
