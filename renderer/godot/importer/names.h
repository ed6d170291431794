/* The names that Godot's importer gives: valid, unique, and without the suffixes that steer it. */
#pragma once

#include "renderer/godot/importer/draft.h"

#define NOT_IN_NODE_NAMES ".:@/\"%"

/* With an underscore for each of the `forbidden` characters. */
const char *names_valid(struct draft *draft, const char *name, const char *forbidden);

/* Adds a name to the tsearch() tree `taken`, and gives it: `name` if that is free, else with
 * `joint` and a number from 2 up. */
const char *names_take(struct draft *draft, void **taken, const char *name, const char *joint);
void names_release(void **taken);

/* Whether it ends in "-word" or "_word", before any number, or holds "$word". If so, takes that
 * out. */
bool names_cut_suffix(struct draft *draft, const char **name, const char *word);
