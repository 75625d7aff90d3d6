<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file alias="ui/shader-panel.ui">shader-panel.ui</file>
    <file alias="css/shaders.css">shaders.css</file>
  </gresource>
</gresources>
