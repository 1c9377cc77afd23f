#include "amdgpu/asm/listing.h"

enum { COMMENT_COLUMN = 40 }; // after the tab

void weft_asm_end_line(weft_asm_listing listing, size_t width, weft_str bytes, uint32_t unknown) {
  if (listing.shows_encoding) {
    weft_buffer_put_repeated(listing.out, ' ', width < COMMENT_COLUMN ? COMMENT_COLUMN - width : 1);
    weft_buffer_put(listing.out, WEFT_STR("; encoding: ["));
    for (size_t i = 0; i < bytes.size; i++) {
      uint8_t byte = (uint8_t)bytes.data[i];
      char digits[] = {'0', 'x', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
      weft_buffer_put(listing.out, unknown >> i & 1 ? WEFT_STR("A") : (weft_str){digits, sizeof digits});
      weft_buffer_put_char(listing.out, i + 1 < bytes.size ? ',' : ']');
    }
  }
  weft_buffer_put_char(listing.out, '\n');
}

void weft_asm_list_packet(weft_asm_listing listing, const weft_isa_target *target, const weft_mc_packet *packet,
                          weft_str bytes) {
  enum { LINE_ROOM = 1024 }; // so that a buffer with a sink keeps the line until it has been measured
  if (listing.out->capacity - listing.out->size <= LINE_ROOM)
    weft_buffer_make_room(listing.out, LINE_ROOM);
  weft_buffer_put_char(listing.out, '\t');
  size_t start = listing.out->size;
  weft_mc_print(target, packet, listing.out);
  weft_asm_end_line(listing, listing.out->size - start, bytes, 0);
}
