<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tenscope.tenscope</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Tenscope</name>
  <summary>See the structure of sparse tensors</summary>
  <description>
    <p>
      Tenscope opens sparse tensors of any order, draws their patterns and slices, compares and checks them, tunes
      generators with sliders, and exports figures that can be made again.
    </p>
  </description>
  <launchable type="desktop-id">tenscope.desktop</launchable>
  <provides>
    <binary>tenscope</binary>
    <mediatype>text/x-sparse-tensor</mediatype>
    <mediatype>application/x-compressed-sparse-tensor</mediatype>
    <mediatype>text/x-matrix-market</mediatype>
    <mediatype>application/x-tenscope-recipe</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
