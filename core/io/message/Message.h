#pragma once

#include "core/io/Formats.h"

#include <nlohmann/json.hpp>

namespace tenscope {

// The messages in which programs hand tensors to Tenscope and get them back: over the window's socket, or as a file or
// a pipe. docs/protocol.md defines them.

using MessageHeader = nlohmann::ordered_json;

bool startsAsMessage(std::string_view start);

/// Throws an InputError for anything but the start of a message of a known version.
MessageHeader readMessageHeader(ByteSource& source);
/// Reads the arrays that follow a header, and no byte more.
EntryTrailer readMessageTensor(const MessageHeader& header, ByteSource& source, EntrySink& sink,
                               const Context& context);
EntryTrailer readMessage(ByteSource& source, const ReadOptions& options, EntrySink& sink, const Context& context);

void writeMessageHeader(const MessageHeader& header, ByteSink& out);
/// With the keys of `header`, and the tensor as coordinates.
void writeMessageTensor(MessageHeader header, const SparseTensor& tensor, ByteSink& out, const Context& context);
std::vector<Note> writeMessage(const SparseTensor& tensor, ByteSink& out, const Context& context);

} // namespace tenscope
