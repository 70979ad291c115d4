#pragma once

#include "core/recipe/Loading.h"

// Standard output holds results alone; notes and progress go to standard error.
namespace tenscope::app {

/// Throws a FileError if the text cannot be written, as on a full disk.
void printResult(std::string_view text);

void printNotes(std::string_view place, const std::vector<Note>& notes);
void printTrouble(std::string_view message);

/// Loads an input, with a progress bar on a terminal, and prints its notes.
LoadedTensor loadAndTell(const Input& input, const Context& context);

/// Writes a tensor in the same manner.
void writeAndTell(const SparseTensor& tensor, const std::string& target, const Context& context);

} // namespace tenscope::app
