<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/srcirls">
    <file>cohorts/mbf.cohort</file>
    <file>cohorts/retail-0095.cohort</file>
    <file>cohorts/sface.cohort</file>
    <file>graphs/mbf.constants</file>
    <file compressed="true">graphs/mbf.xml</file>
  </gresource>
</gresources>
