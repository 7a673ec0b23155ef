/* JSON Lines, fit for people to read too. */
#pragma once

#include <gst/gst.h>
#include <json-glib/json-glib.h>

/* Sets a member to @value, rounded to @decimals, or to null if not finite. */
void srcirls_json_set_rounded (
    JsonObject *object, const gchar *member, gdouble value, gint decimals);

/* Sets a member to @time in seconds, or to null if there is none. */
void srcirls_json_set_time (
    JsonObject *object, const gchar *member, GstClockTime time);

/* Sets a member to a file's name, which need not be valid UTF-8. */
void srcirls_json_set_path (
    JsonObject *object, const gchar *member, const gchar *path);

/* @text, which need not be valid UTF-8, as a JSON string. */
gchar *srcirls_json_quote (const gchar *text);

/* @object on one line, ending in a line feed. */
gchar *srcirls_json_line (JsonObject *object);
