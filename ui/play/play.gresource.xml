<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/play">
    <file>player.ui</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/css">
    <file>play.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-counter-symbolic.svg">icons/dio-counter-symbolic.svg</file>
    <file alias="dio-fade-symbolic.svg">icons/dio-fade-symbolic.svg</file>
    <file alias="dio-gate-symbolic.svg">icons/dio-gate-symbolic.svg</file>
    <file alias="dio-key-sensor-symbolic.svg">icons/dio-key-sensor-symbolic.svg</file>
    <file alias="dio-plane-sensor-symbolic.svg">icons/dio-plane-sensor-symbolic.svg</file>
    <file alias="dio-proximity-sensor-symbolic.svg">icons/dio-proximity-sensor-symbolic.svg</file>
    <file alias="dio-set-value-symbolic.svg">icons/dio-set-value-symbolic.svg</file>
    <file alias="dio-sound-symbolic.svg">icons/dio-sound-symbolic.svg</file>
    <file alias="dio-sphere-sensor-symbolic.svg">icons/dio-sphere-sensor-symbolic.svg</file>
    <file alias="dio-sync-symbolic.svg">icons/dio-sync-symbolic.svg</file>
    <file alias="dio-toggle-symbolic.svg">icons/dio-toggle-symbolic.svg</file>
    <file alias="dio-touch-sensor-symbolic.svg">icons/dio-touch-sensor-symbolic.svg</file>
    <file alias="dio-type-text-symbolic.svg">icons/dio-type-text-symbolic.svg</file>
  </gresource>
</gresources>
