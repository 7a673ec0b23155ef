/* Decides which compressed frames of one stream go on to the decoder, and when.
 * For the streaming thread alone. */
#pragma once

#include <gst/gst.h>

typedef struct {
  GstClockTime max_gap; /* that leaving out disposable frames may make */
  gboolean live;        /* catching up must not take long */
} SrcirlsGateOptions;

typedef struct _SrcirlsGate SrcirlsGate;

/* Frames leave by @pad, which must outlive the gate. NULL if @caps are of a
 * stream that cannot be gated. */
SrcirlsGate *srcirls_gate_new (
    GstPad *pad, const GstCaps *caps, const SrcirlsGateOptions *options);

/* Drops what it holds. */
void srcirls_gate_free (SrcirlsGate *gate);

/* Takes over @buffer, and pushes any number of frames. */
GstFlowReturn srcirls_gate_step (SrcirlsGate *gate, GstBuffer *buffer);

/* Pushes all that it holds, since the frames to come may depend on it. */
GstFlowReturn srcirls_gate_release (SrcirlsGate *gate);

/* Pushes what the analysis needs of the end of a stream. */
GstFlowReturn srcirls_gate_finish (SrcirlsGate *gate);
