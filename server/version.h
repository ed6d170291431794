/* The release's number, which the Makefile reads too. */
#pragma once

#define INKSHADE_VERSION "1.0.0"
