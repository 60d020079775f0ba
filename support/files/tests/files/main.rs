//! Tests of decoding and replacing files. The `warren` command's tests cover the output checks.

mod replace;
mod text;
