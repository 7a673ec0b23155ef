/* Frames with made-up faces, for testing what reads the metadata without any
 * recognition. */
#pragma once

#include <gst/check/gstharness.h>

#include "plugin/meta/meta.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstHarness, gst_harness_teardown)

/* NULL-terminated; they are all different, some only just. */
extern const gchar *const awkward_names[];

/* The two ends of main(). */
void staging_init (gint *argc, gchar ***argv);
gint staging_run (void);

SrcirlsFace known_face (guint track, const gchar *name, SrcirlsBox box);

void attach_faces (GstBuffer *buffer, const SrcirlsFace *faces, guint count);

/* The caps of raw video. @more may add fields, each after a comma. */
GstCaps *video_caps (
    const gchar *format, gint width, gint height, const gchar *more);

/* Every byte is @fill. */
GstBuffer *plain_frame (const GstCaps *caps, guint8 fill);

/* Sends @frame through the elements of a launch line. */
GstSample *pass_through (
    const gchar *elements, GstCaps *caps, GstBuffer *frame);

/* What any element must survive. Each frame has a new face in it, and each call
 * fails the test on an error or a frame refused. */
void stress_with_restarts (GstElement *element);
void stress_with_odd_streams (GstElement *element);
void stress_with_seeks_and_properties (GstElement *element);
