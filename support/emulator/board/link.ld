/* QEMU's mps2-an500 has RAM at 0, and its loader fills .data and .bss. The rest of its memory:

     0x20000000  4 MB  a program
     0x60000000  4 MB  a program
     0x60400000  8 MB  the heap
     0x60c00000  4 MB  the job, and then more heap */

ENTRY(reset)

SECTIONS
{
    .text 0 : { KEEP(*(.vectors)) *(.text .text.*) *(.rodata .rodata.*) }
    /* QEMU is slow to write to a page that holds code. */
    .data ALIGN(4096) : { *(.data .data.*) *(.got) }
    .bss : { *(.bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) *(.ARM.extab .ARM.extab.*) }
}

stack_top = 0x400000;
