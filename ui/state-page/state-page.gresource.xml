<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file alias="ui/state-page.ui">state-page.ui</file>
    <file alias="css/state-page.css">state-page.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-physical-material-symbolic.svg">icons/dio-physical-material-symbolic.svg</file>
    <file alias="dio-state-mode-symbolic.svg">icons/dio-state-mode-symbolic.svg</file>
    <file alias="dio-state-override-symbolic.svg">icons/dio-state-override-symbolic.svg</file>
    <file alias="dio-state-protected-symbolic.svg">icons/dio-state-protected-symbolic.svg</file>
  </gresource>
</gresources>
