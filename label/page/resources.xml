<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/srcirls/label">
    <file>body.html</file>
    <file>page.css</file>
    <file>page.js</file>
  </gresource>
</gresources>
