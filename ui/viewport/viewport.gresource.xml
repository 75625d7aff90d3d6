<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/viewport">
    <file>export-dialog.ui</file>
    <file>tape.ui</file>
    <file>viewport.ui</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/css">
    <file>viewport.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-crop-symbolic.svg">icons/dio-crop-symbolic.svg</file>
    <file alias="dio-joint-symbolic.svg">icons/dio-joint-symbolic.svg</file>
    <file alias="dio-measure-symbolic.svg">icons/dio-measure-symbolic.svg</file>
    <file alias="dio-morph-weight-symbolic.svg">icons/dio-morph-weight-symbolic.svg</file>
    <file alias="dio-rigged-shape-symbolic.svg">icons/dio-rigged-shape-symbolic.svg</file>
    <file alias="dio-section-symbolic.svg">icons/dio-section-symbolic.svg</file>
    <file alias="dio-skin-symbolic.svg">icons/dio-skin-symbolic.svg</file>
    <file alias="dio-tool-local-symbolic.svg">icons/dio-tool-local-symbolic.svg</file>
    <file alias="dio-tool-move-symbolic.svg">icons/dio-tool-move-symbolic.svg</file>
    <file alias="dio-tool-pivot-symbolic.svg">icons/dio-tool-pivot-symbolic.svg</file>
    <file alias="dio-tool-rotate-symbolic.svg">icons/dio-tool-rotate-symbolic.svg</file>
    <file alias="dio-tool-scale-symbolic.svg">icons/dio-tool-scale-symbolic.svg</file>
    <file alias="dio-tool-select-symbolic.svg">icons/dio-tool-select-symbolic.svg</file>
    <file alias="dio-tool-snap-symbolic.svg">icons/dio-tool-snap-symbolic.svg</file>
  </gresource>
</gresources>
