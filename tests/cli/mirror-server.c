/* Usage: mirror-server DIR
 *
 * Serves the files of DIR on a free loopback port, which it prints. The first
 * part of a path says how: /plain/, /redirect/, /loop/, /cut/, /altered/,
 * /long/ or /absent/. Asked to be a proxy, it refuses, and writes the wanted
 * host to standard error. */
#include <gio/gio.h>
#include <stdio.h>

static void
send_reply (GOutputStream *out, const gchar *status_and_headers,
    const gchar *body, gsize promised, gsize sent)
{
  g_output_stream_printf (out, NULL, NULL, NULL,
      "HTTP/1.1 %s\r\nContent-Length: %zu\r\nConnection: close\r\n\r\n",
      status_and_headers, promised);
  g_output_stream_write_all (out, body, sent, NULL, NULL, NULL);
}

static void
reply (GOutputStream *out, const gchar *folder, const gchar *how,
    const gchar *name)
{
  g_autofree gchar *path = g_build_filename (folder, name, NULL);
  g_autofree gchar *body = NULL;
  gsize size;

  if (g_str_equal (how, "redirect") || g_str_equal (how, "loop")) {
    g_autofree gchar *moved = g_strdup_printf ("302 Found\r\nLocation: /%s/%s",
        g_str_equal (how, "loop") ? how : "plain", name);

    send_reply (out, moved, "moved", 5, 5);
  } else if (g_str_equal (how, "absent") ||
      !g_file_get_contents (path, &body, &size, NULL)) {
    send_reply (out, "404 Not Found", "", 0, 0);
  } else {
    body[size / 2] ^= g_str_equal (how, "altered");
    size += g_str_equal (how, "long"); /* by the terminating NUL */
    send_reply (
        out, "200 OK", body, size, g_str_equal (how, "cut") ? size / 2 : size);
  }
}

static void
serve (GIOStream *connection, const gchar *folder)
{
  GOutputStream *out = g_io_stream_get_output_stream (connection);
  gchar request[4096] = "", how[16], name[256];

  g_input_stream_read (g_io_stream_get_input_stream (connection), request,
      sizeof request - 1, NULL, NULL);
  if (sscanf (request, "GET /%15[a-z]/%255[^/ ]", how, name) == 2) {
    reply (out, folder, how, name);
  } else if (sscanf (request, "CONNECT %255s", name) == 1) {
    g_printerr ("%s\n", name);
    send_reply (out, "403 Forbidden", "", 0, 0);
  }
}

int
main (int argc, char **argv)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) any_port =
      g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;

  if (argc != 2 ||
      !g_socket_listener_add_address (listener, any_port, G_SOCKET_TYPE_STREAM,
          G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL))
    return 1;
  g_print (
      "%u\n", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  for (;;) {
    g_autoptr (GSocketConnection) connection =
        g_socket_listener_accept (listener, NULL, NULL, NULL);

    if (!connection)
      return 1;
    serve (G_IO_STREAM (connection), argv[1]);
  }
}
