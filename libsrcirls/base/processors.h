/* How much of the machine the process may use, and has used. */
#pragma once

#include <glib.h>

/* At least 1. Unlike g_get_num_processors(), it heeds `taskset` and a
 * quota. */
guint srcirls_count_processors (void);

/* The processors that a container or a systemd unit allows, by the control
 * groups under the folder @root. INFINITY if they set no quota. */
gdouble srcirls_read_quota (const gchar *root);

/* The floats in the widest vector that our kernels may use: 16 with AVX-512 and
 * VNNI, 8 with AVX2, else 4. With ONEDNN_MAX_CPU_ISA=AVX2, which holds OpenVINO
 * to those instructions, it is at most 8. */
guint srcirls_vector_lanes (void);

/* Seconds of processor time so far. */
gdouble srcirls_process_time (void);
gdouble srcirls_thread_time (void);

/* g_get_monotonic_time(), in seconds. */
gdouble srcirls_monotonic_time (void);
