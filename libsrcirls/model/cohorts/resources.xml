<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/srcirls/cohorts">
    <file>retail-0095.cohort</file>
    <file>sface.cohort</file>
  </gresource>
</gresources>
