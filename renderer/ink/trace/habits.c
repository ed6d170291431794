/* The numbers are fitted to words from the International Unipen Foundation's train_r01_v07 (Guyon,
 * Schomaker, Plamondon, Liberman and Janet; CC-BY-4.0, doi:10.5281/zenodo.1195803). They must be
 * fitted again when a feature in flow.c or move.c changes: see docs/scans.md. */
#include "renderer/ink/trace/route.h"

const struct habits FITTED_HABITS = {
#include "renderer/ink/trace/habits.inc"
};
