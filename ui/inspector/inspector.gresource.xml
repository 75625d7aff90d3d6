<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file alias="ui/inspector.ui">inspector.ui</file>
    <file alias="css/inspector.css">inspector.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-inspector-object-symbolic.svg">icons/dio-inspector-object-symbolic.svg</file>
    <file alias="dio-inspector-shared-symbolic.svg">icons/dio-inspector-shared-symbolic.svg</file>
    <file alias="dio-inspector-world-symbolic.svg">icons/dio-inspector-world-symbolic.svg</file>
  </gresource>
</gresources>
