# All that building and testing needs, for systems without apt. `./dev` installs it under build-conda/.
name: tenscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - sysroot_linux-64 >=2.34
  - cmake >=3.25
  - ninja
  - qt6-main
  - libgl-devel
  - fonts-conda-forge
  - libopencv
  - eigen
  - fmt
  - tbb-devel
  - isa-l
  - libarchive
  - libpng
  - giflib
  - hdf5
  - zlib
  - muparser
  - metis
  - cli11
  - nlohmann_json
  # For the tests.
  - rapidcheck
  - gzip
  - bzip2
  - xz
  - zstd
  - tar
  - zip
  - gdb
  - python
  - pip
  - setuptools
  - numpy
  - scipy
