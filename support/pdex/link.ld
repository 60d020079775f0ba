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
        /* Repainting a box of the screen. */
        *(.text.*11RoomAttempt4draw*)
        *(.text.*12RoomRenderer10draw_items*)
        *(.text.*6Canvas7restore*)
        *(.text.*9StripBlit3run*)
        *(.text.*11DisplayList6within*)
        *(.text.*6Canvas17blit_by_reference*)
        *(.text.*5Sheet5frame*)
        *(.text.*6Canvas4fill*)
        *(.text.*5mover4draw*)
        *(.text.*4Game4draw*)
        *(.text.*3art6repeat*)
        *(.text.*5mover9draw_case*)
        *(.text.*11MoverLayout2of*)
        *(.text.*12track_offset*)

        /* Listing what has changed. */
        *(.text.*11DisplayList3put*)
        *(.text.*5mover4list*)
        *(.text.*11DisplayList6sprite*)
        *(.text.*6Damage3add*)
        *(.text.*5bunny4list*)
        *(.text.*4Cast5bunny*)
        *(.text.*6things9list_each*)
        *(.text.*11DisplayList4skip*)

        /* Stepping a plain crowd. With several kinds of world each has its own copy of this code.
           The Lab's Swarm is told from the others by its 1,500 (0x5dc) cells and 1,024 actors. */
        *(.text.*5swarm4step* .text.*j5dc_*E4stepB*)
        *(.text.*j400_E6relist*)
        *(.text.*j400_E6nearby*)
        *(.text.*j5dc_*13resolve_plain*)
        *(.text.*4Time6divide*)
        *(.text.*3Hit12comes_before*)
        *(.text.*j5dc_*8poll_leg*NoObserver*)
        *(.text.*j5dc_*NoObserver*9poll_edge*)

        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(8);
    } :program
    .data : { *(.data .data.*) . = ALIGN(8); } :program
    .bss : { *(.bss .bss.*) *(COMMON) . = ALIGN(8); } :program
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) *(.ARM.extab .ARM.extab.*) }
}
