<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-sparse-tensor">
    <comment>Sparse tensor</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.tns"/>
    <glob pattern="*.sptensor"/>
    <glob pattern="*.smtx"/>
  </mime-type>
  <mime-type type="application/x-compressed-sparse-tensor">
    <comment>Sparse tensor (gzip-compressed)</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.tns.gz"/>
    <glob pattern="*.mtx.gz"/>
    <glob pattern="*.ttx.gz"/>
  </mime-type>
  <mime-type type="text/x-matrix-market">
    <comment>Matrix Market matrix or tensor</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mtx"/>
    <!-- Fonts use this extension too; the first line tells them apart. -->
    <glob pattern="*.ttx"/>
    <magic>
      <match type="string" offset="0" value="%%MatrixMarket"/>
    </magic>
  </mime-type>
  <mime-type type="text/x-graph-edges">
    <comment>Graph</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.edgelist"/>
    <glob pattern="*.edges"/>
    <glob pattern="*.konect"/>
  </mime-type>
  <mime-type type="application/x-named-arrays">
    <comment>Named arrays</comment>
    <glob pattern="*.h5ad"/>
    <glob pattern="*.bsp.h5"/>
    <glob pattern="*.safetensors"/>
    <glob pattern="*.gguf"/>
    <glob pattern="*.npz"/>
  </mime-type>
  <mime-type type="application/x-tenscope-recipe">
    <comment>Tenscope recipe</comment>
    <sub-class-of type="application/json"/>
    <icon name="tenscope"/>
    <glob pattern="*.tenscope"/>
  </mime-type>
</mime-info>
