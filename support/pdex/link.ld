/* A Playdate program is one segment linked at 0. The loader copies it anywhere, adds that address
   to each word that the relocations list, and zeroes what follows. Panic's compiler looks for
   relocations in .text and .data only, and assumes that .bss follows with no gap. */

ENTRY(eventHandler)

PHDRS { program PT_LOAD FLAGS(7); }

SECTIONS
{
    /* A function that starts a 32-byte line of the instruction cache takes up the fewest lines.
       Functions that one loop calls lie together, so that they do not push each other out of the
       cache. The patterns match parts of their mangled names. */
    .text 0 : SUBALIGN(32) {
        /* Drawing sprites and boxes. */
        *(.text.*11DisplayList6within*)
        *(.text.*6Canvas7restore*)
        *(.text.*6Canvas17blit_by_reference*)
        *(.text.*9StripBlit3run*)
        *(.text.*5Sheet5frame*)
        *(.text.*6Canvas4fill*)

        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(8);
    } :program
    .data : { *(.data .data.*) . = ALIGN(8); } :program
    .bss : { *(.bss .bss.*) *(COMMON) . = ALIGN(8); } :program
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) *(.ARM.extab .ARM.extab.*) }
}
