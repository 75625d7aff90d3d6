<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/css">
    <file>connections.css</file>
  </gresource>
  <gresource prefix="/org/diorama/Diorama/icons/scalable/actions">
    <file alias="dio-arrange-symbolic.svg">icons/dio-arrange-symbolic.svg</file>
    <file alias="dio-compare-symbolic.svg">icons/dio-compare-symbolic.svg</file>
    <file alias="dio-compose-symbolic.svg">icons/dio-compose-symbolic.svg</file>
    <file alias="dio-date-time-symbolic.svg">icons/dio-date-time-symbolic.svg</file>
    <file alias="dio-drives-symbolic.svg">icons/dio-drives-symbolic.svg</file>
    <file alias="dio-elapsed-time-symbolic.svg">icons/dio-elapsed-time-symbolic.svg</file>
    <file alias="dio-engine-symbolic.svg">icons/dio-engine-symbolic.svg</file>
    <file alias="dio-expression-symbolic.svg">icons/dio-expression-symbolic.svg</file>
    <file alias="dio-follow-path-symbolic.svg">icons/dio-follow-path-symbolic.svg</file>
    <file alias="dio-format-symbolic.svg">icons/dio-format-symbolic.svg</file>
    <file alias="dio-keyframes-symbolic.svg">icons/dio-keyframes-symbolic.svg</file>
    <file alias="dio-linear-symbolic.svg">icons/dio-linear-symbolic.svg</file>
    <file alias="dio-look-at-symbolic.svg">icons/dio-look-at-symbolic.svg</file>
    <file alias="dio-morph-symbolic.svg">icons/dio-morph-symbolic.svg</file>
    <file alias="dio-noise-symbolic.svg">icons/dio-noise-symbolic.svg</file>
    <file alias="dio-one-shot-symbolic.svg">icons/dio-one-shot-symbolic.svg</file>
    <file alias="dio-oscillator-symbolic.svg">icons/dio-oscillator-symbolic.svg</file>
    <file alias="dio-remap-symbolic.svg">icons/dio-remap-symbolic.svg</file>
    <file alias="dio-select-symbolic.svg">icons/dio-select-symbolic.svg</file>
    <file alias="dio-split-symbolic.svg">icons/dio-split-symbolic.svg</file>
    <file alias="dio-type-writer-symbolic.svg">icons/dio-type-writer-symbolic.svg</file>
  </gresource>
</gresources>
