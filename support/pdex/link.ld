/* A Playdate program is one segment linked at 0. The loader copies it anywhere, adds that address
   to each word that the relocations list, and zeroes what follows. Panic's compiler looks for
   relocations in .text and .data only, and assumes that .bss follows with no gap. */

ENTRY(eventHandler)

PHDRS { program PT_LOAD FLAGS(7); }

SECTIONS
{
    .text 0 : { *(.text .text.*) *(.rodata .rodata.*) . = ALIGN(8); } :program
    .data : { *(.data .data.*) . = ALIGN(8); } :program
    .bss : { *(.bss .bss.*) *(COMMON) . = ALIGN(8); } :program
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) *(.ARM.extab .ARM.extab.*) }
}
