/* Lays pixels over pixels. All are sRGB with straight alpha, which stays exact. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* `opacity` is from 0 to 1. */
void composite_over(uint8_t *under, const uint8_t *over, size_t count, float opacity);

/* For pixels that hold what is under them already: at full opacity they replace it. */
void composite_mix(uint8_t *under, const uint8_t *over, size_t count, float opacity);
