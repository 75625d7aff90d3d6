<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/css">
    <file>timeline.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-clip-symbolic.svg">icons/dio-clip-symbolic.svg</file>
    <file alias="dio-key-add-symbolic.svg">icons/dio-key-add-symbolic.svg</file>
    <file alias="dio-key-empty-symbolic.svg">icons/dio-key-empty-symbolic.svg</file>
    <file alias="dio-key-full-symbolic.svg">icons/dio-key-full-symbolic.svg</file>
    <file alias="dio-next-frame-symbolic.svg">icons/dio-next-frame-symbolic.svg</file>
    <file alias="dio-next-key-symbolic.svg">icons/dio-next-key-symbolic.svg</file>
    <file alias="dio-playback-settings-symbolic.svg">icons/dio-playback-settings-symbolic.svg</file>
    <file alias="dio-previous-frame-symbolic.svg">icons/dio-previous-frame-symbolic.svg</file>
    <file alias="dio-previous-key-symbolic.svg">icons/dio-previous-key-symbolic.svg</file>
  </gresource>
</gresources>
