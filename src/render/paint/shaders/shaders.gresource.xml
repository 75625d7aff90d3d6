<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/shaders">
    <file>backdrop.frag</file>
    <file>built-ins.glsl</file>
    <file>common.glsl</file>
    <file>crop.glsl</file>
    <file>deform.glsl</file>
    <file>glyph.glsl</file>
    <file>grid.frag</file>
    <file>lighting.glsl</file>
    <file>outline.frag</file>
    <file>physical.glsl</file>
    <file>sampler-kinds.glsl</file>
    <file>scene.frag</file>
    <file>scene.vert</file>
    <file>screen.vert</file>
    <file>shadow.glsl</file>
    <file>texturing.glsl</file>
    <file>tone.glsl</file>
    <file>user.frag</file>
    <file>user.geom</file>
    <file>user.vert</file>
  </gresource>
</gresources>
