<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/srcirls">
    <file>page/api.js</file>
    <file>page/app.js</file>
    <file>page/corrections.js</file>
    <file>page/dom.js</file>
    <file>page/events.js</file>
    <file>page/happening.js</file>
    <file>page/health.js</file>
    <file>page/household.js</file>
    <file>page/icon.svg</file>
    <file>page/index.html</file>
    <file>page/login.html</file>
    <file>page/notifications.js</file>
    <file>page/now.js</file>
    <file>page/page.css</file>
    <file>page/paging.js</file>
    <file>page/people.js</file>
    <file>page/strangers.js</file>
    <file>page/theme.css</file>
    <file>page/undo.js</file>
    <file>page/visits.js</file>
    <file>page/words.js</file>
  </gresource>
</gresources>
