#pragma once

#include "core/recipe/Recipe.h"

// Recipes as .tenscope files. docs/recipes.md defines the format; what a released version wrote must always open.
namespace tenscope {

bool isRecipeName(const std::filesystem::path& path);
/// Whether it is a recipe's name, or that of a picture that can carry a recipe.
bool mayHoldRecipe(const std::filesystem::path& path);
/// The folder to which the paths in such a file are relative. For a symbolic link, it is that of the real file.
std::filesystem::path folderOf(const std::filesystem::path& file);
/// Says which of a picture's inputs no longer give the tensors that it was drawn from.
std::vector<Note> notesOnChanges(const Recipe& recipe, const std::vector<std::string>& fingerprints);

/// Paths are written relative to `folder`, and every parameter is written out, so that nothing is left to a default.
std::string recipeToJson(const Recipe& recipe, const std::filesystem::path& folder);
Recipe recipeFromJson(std::string_view text, const std::filesystem::path& folder);

/// Loading a recipe runs nothing. If it holds a command, ask the user before its input is loaded.
Recipe loadRecipe(const std::filesystem::path& path, const Context& context = {});
void saveRecipe(const Recipe& recipe, const std::filesystem::path& path);

} // namespace tenscope
