<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file alias="ui/add-dialog.ui">add-dialog.ui</file>
    <file alias="ui/file-row.ui">file-row.ui</file>
    <file alias="ui/files-page.ui">files-page.ui</file>
    <file alias="css/files.css">files.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-files-collect-symbolic.svg">icons/dio-files-collect-symbolic.svg</file>
    <file alias="dio-files-outside-symbolic.svg">icons/dio-files-outside-symbolic.svg</file>
  </gresource>
</gresources>
