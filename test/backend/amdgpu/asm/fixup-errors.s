// RUN: not weft-mc --mcpu=gfx1100 %s 2>&1 | grep -v CHECK | FileCheck %s --implicit-check-not=error:
s_branch nowhere // CHECK: :[[@LINE]]:10: error: the label 'nowhere' is not defined
s_branch 7b // CHECK: :[[@LINE]]:10: error: there is no such numeric label
s_branch far // CHECK: :[[@LINE]]:10: error: a branch reaches from -32768 to 32767 words, but this is 32768 away
s_branch far
.zero 4 * 32767
far:
s_branch far+2 // CHECK: :[[@LINE]]:10: error: a branch must go to a multiple of 4 bytes
.long 1/0 // CHECK: :[[@LINE]]:8: error: division by zero
.long far*2 // CHECK: :[[@LINE]]:10: error: an address can only have a number added
.short far // CHECK: :[[@LINE]]:8: error: this relocation does not suit a value of this size
