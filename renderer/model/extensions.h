/* What the files of models are called. */
#pragma once

/* Such as ".glb", from the format that says most to that which says least; then NULL. */
extern const char *const model_extensions[];
