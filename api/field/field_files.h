/* The job's `files`, and fields that give a whole file, whose own names may lead to others. */
#pragma once

#include "api/field/field.h"
#include "renderer/files/files.h"

/* Adds what the field holds, a ZIP or an object of files by path, to the document's files. */
bool field_files_add(struct field field, struct error *err);

/* As field_file(). One that came in the field itself has the field's path for its own. */
bool field_named_file(struct field field, const struct file **out, struct error *err);

/* Likewise, and for a ZIP the one model in it. */
bool field_model_file(struct field field, const struct file **out, struct error *err);

/* Likewise for a file of text, which may stand in the field as it is. */
bool field_text_file(struct field field, const struct file **out, struct error *err);
