#include "base/error.h"

GQuark
srcirls_error_quark (void)
{
  return g_quark_from_string ("srcirls-error-quark");
}
