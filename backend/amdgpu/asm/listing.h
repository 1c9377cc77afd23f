// listing.h: the lines that instructions have in a listing.
#ifndef WEFT_AMDGPU_ASM_LISTING_H
#define WEFT_AMDGPU_ASM_LISTING_H

#include "amdgpu/asm/asm.h"

// Ends the line of an instruction, which is `width` columns wide after its tab. `unknown` has a bit for each byte that
// depends on a symbol.
void weft_asm_end_line(weft_asm_listing listing, size_t width, weft_str bytes, uint32_t unknown);
void weft_asm_list_packet(weft_asm_listing listing, const weft_isa_target *target, const weft_mc_packet *packet,
                          weft_str bytes);

#endif
