# The installed headers are a promise: a program that is written against them builds with every later release.
set(public_headers
    analysis/Slices
    base/Column base/Context base/Error base/Limits base/MemoryBudget base/OutputFile base/Parameter base/Table base/Text
    generate/Generators
    io/Formats io/ReadOptions io/TensorFile io/bytes/ByteSource io/text/EntryWriter
    ops/Assignment ops/Elementwise ops/Growth ops/Modes ops/Reduction ops/Reshape ops/StepCall ops/Steps
    tensor/Comparison tensor/Entries tensor/Labels tensor/Numbering tensor/ReadReport tensor/Selection tensor/Shape
    tensor/SparseTensor tensor/Trace)

# Release 0.1 had these one folder higher. A generated header in that place includes the real one.
set(moved_headers
    ops/order/Renumbering
    tensor/build/Duplicates tensor/build/EntryFeed tensor/build/EntrySink tensor/build/EntryStream tensor/build/LineMap
    tensor/build/TensorBuilder tensor/build/TensorMaker
    tensor/interop/CsrMatrix tensor/interop/DenseSlice tensor/interop/DenseTensor)

set(forwarding_headers ${PROJECT_BINARY_DIR}/forwarding)
foreach(header IN LISTS moved_headers)
    string(REGEX REPLACE "/[^/]+/" "/" released ${header})
    file(CONFIGURE OUTPUT ${forwarding_headers}/core/${released}.h CONTENT "#include \"core/${header}.h\"\n")
endforeach()
