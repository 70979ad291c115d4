# `./dev conda-package` builds this. The program is a package of its own, so that it fits every version of Python.
recipe:
  name: tenscope
  version: 0.2.0

source:
  path: ../..

about:
  summary: A viewer for sparse tensors

outputs:
  - package:
      name: tenscope-program
    build:
      script:
        - cmake --preset release -B out $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_INSTALL_LIBDIR=lib
          -DCMAKE_PREFIX_PATH=$PREFIX -DTENSCOPE_TESTS=OFF
        - cmake --build out --parallel $CPU_COUNT
        - cmake --install out --strip
        - rm -r $PREFIX/lib/python3/dist-packages
    requirements:
      build: [cxx-compiler, sysroot_linux-64 2.34.*, cmake, ninja]
      host: [qt6-main, libgl-devel, libopencv, eigen, fmt, tbb-devel, isa-l, libarchive, libpng, giflib, hdf5, zlib,
             muparser, metis, cli11, nlohmann_json]
      run: [fonts-conda-forge, libgcc, libstdcxx, __glibc >=2.34]

  - package:
      name: tenscope
    build:
      noarch: python
      script: python -m pip install --no-deps --no-build-isolation ./app/clients/python
    requirements:
      host: [python, pip, setuptools]
      run: [python >=3.9, numpy, "${{ pin_subpackage('tenscope-program', exact=True) }}"]
    tests:
      - script: python -c "import tenscope; assert tenscope.stats([1, 0, 2])['nnz'] == 2"
