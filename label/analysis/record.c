#include "label/analysis/record.h"

SrcirlsRecord *
srcirls_record_new (void)
{
  SrcirlsRecord *record = g_new0 (SrcirlsRecord, 1);

  record->traces =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_trace_free);
  return record;
}

void
srcirls_record_free (SrcirlsRecord *record)
{
  g_ptr_array_unref (record->traces);
  g_free (record->warning);
  g_free (record);
}

SrcirlsTrace *
srcirls_record_add_trace (SrcirlsRecord *record, GstClockTime start)
{
  SrcirlsTrace *trace = srcirls_trace_new (start);

  g_ptr_array_add (record->traces, trace);
  return trace;
}
