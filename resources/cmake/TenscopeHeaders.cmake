# The installed headers are a promise: a program that is written against them builds with every later release.
set(public_headers
    tenscope analysis/Check analysis/Difference analysis/Slices analysis/Statistics analysis/Summary
    base/Context base/Error base/Limits base/MemoryBudget base/Parameter base/Table base/Text
    generate/Generators
    io/Formats io/ReadOptions io/TensorFile io/bytes/ByteSource io/text/EntryWriter
    ops/Assignment ops/Elementwise ops/Growth ops/Modes ops/Reduction ops/Reshape ops/StepCall ops/Steps
    tensor/Comparison tensor/Entries tensor/Labels tensor/Numbering tensor/ReadReport tensor/Selection tensor/Shape
    tensor/SparseTensor tensor/Trace)

# Headers that have moved since a release. A generated header under the released name includes the real one.
set(forwarding_headers ${PROJECT_BINARY_DIR}/forwarding)
macro(tenscope_moved released_folder folder)
    foreach(name ${ARGN})
        list(APPEND public_headers ${folder}/${name})
        file(CONFIGURE OUTPUT ${forwarding_headers}/core/${released_folder}/${name}.h
            CONTENT "#include \"core/${folder}/${name}.h\"\n")
    endforeach()
endmacro()
tenscope_moved(base platform Column OutputFile)
tenscope_moved(ops ops/order Renumbering)
tenscope_moved(tensor tensor/build Duplicates EntryFeed EntrySink EntryStream LineMap TensorBuilder TensorMaker)
tenscope_moved(tensor tensor/interop CsrMatrix DenseSlice DenseTensor)
