/* After a header, the file is a FlatBuffer. Its schema is
 * esp-dl/fbs_loader/espdl.fbs in Espressif's esp-dl. */
#include "model/espdl.h"

#include <math.h>
#include <string.h>

#define HEADER_BYTES 16

/* The places of the fields that we read, in their tables. */
enum {
  MODEL_GRAPH = 7,
  GRAPH_NODES = 0,
  GRAPH_TENSORS = 2,
  GRAPH_FIRST_VALUES = 4,
  GRAPH_LAST_VALUES = 6,
  NODE_INPUTS = 0,
  NODE_TYPE = 3,
  NODE_ATTRIBUTES = 5,
  ATTRIBUTE_NAME = 0,
  ATTRIBUTE_INTEGERS = 11,
  TENSOR_SHAPE = 0,
  TENSOR_NAME = 6,
  TENSOR_DATA = 8,
  TENSOR_EXPONENTS = 13,
  VALUE_NAME = 0,
  VALUE_EXPONENTS = 3,
};

/* Also the low half of the file's 64-bit integers, which are all small. */
static gint32
integer_at (const guint8 *at)
{
  gint32 value;

  memcpy (&value, at, sizeof value);
  return value;
}

static const guint8 *
follow (const guint8 *pointer)
{
  return pointer + integer_at (pointer);
}

/* The table, vector or text that a field leads to; NULL if it is absent. */
static const guint8 *
field (const guint8 *table, gsize index)
{
  const guint16 *layout = (gconstpointer) (table - integer_at (table));
  gsize offset = 2 + index < layout[0] / sizeof *layout ? layout[2 + index] : 0;

  return offset ? follow (table + offset) : NULL;
}

/* A vector or a text starts with its length. */
static gsize
length (const guint8 *vector)
{
  return vector ? integer_at (vector) : 0;
}

static gconstpointer
contents (const guint8 *vector)
{
  return vector ? vector + sizeof (gint32) : NULL;
}

static const guint8 *
element (const guint8 *vector, gsize index)
{
  return follow (vector + (1 + index) * sizeof (gint32));
}

static gint
integer (const guint8 *vector, gsize index)
{
  return integer_at (vector + sizeof (gint32) + index * sizeof (gint64));
}

static const guint8 *
find (const guint8 *tables, gsize name_field, const gchar *name)
{
  for (gsize i = 0; i < length (tables); i++) {
    const guint8 *table = element (tables, i);

    if (g_strcmp0 (contents (field (table, name_field)), name) == 0)
      return table;
  }
  return NULL;
}

static SrcirlsEspdlTensor
read_tensor (const guint8 *graph, const guint8 *inputs, gsize index)
{
  SrcirlsEspdlTensor tensor = { 0 };
  const guint8 *table = index < length (inputs)
      ? find (field (graph, GRAPH_TENSORS), TENSOR_NAME,
            contents (element (inputs, index)))
      : NULL;

  if (table) {
    const guint8 *shape = field (table, TENSOR_SHAPE);

    for (gsize i = 0; i < length (shape); i++)
      tensor.shape[i] = integer (shape, i);
    tensor.values = contents (field (table, TENSOR_DATA));
    tensor.step = ldexpf (1, integer (field (table, TENSOR_EXPONENTS), 0));
  }
  return tensor;
}

static gfloat
step_of_value (const guint8 *graph, const gchar *name)
{
  const guint8 *value = NULL;

  for (gsize list = GRAPH_LAST_VALUES; !value && list >= GRAPH_FIRST_VALUES;
       list--)
    value = find (field (graph, list), VALUE_NAME, name);
  return ldexpf (1, integer (field (value, VALUE_EXPONENTS), 0));
}

GArray *
srcirls_espdl_read (const guint8 *file)
{
  const guint8 *graph = field (follow (file + HEADER_BYTES), MODEL_GRAPH);
  const guint8 *tables = field (graph, GRAPH_NODES);
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SrcirlsEspdlNode));

  for (gsize i = 0; i < length (tables); i++) {
    const guint8 *table = element (tables, i);
    const guint8 *inputs = field (table, NODE_INPUTS);
    const guint8 *strides =
        find (field (table, NODE_ATTRIBUTES), ATTRIBUTE_NAME, "strides");
    SrcirlsEspdlNode node = {
      .kind = contents (field (table, NODE_TYPE)),
      .input_step = step_of_value (graph, contents (element (inputs, 0))),
      .stride = strides ? integer (field (strides, ATTRIBUTE_INTEGERS), 0) : 1,
      .weights = read_tensor (graph, inputs, 1),
      .biases = read_tensor (graph, inputs, 2),
    };

    g_array_append_val (nodes, node);
  }
  return nodes;
}
