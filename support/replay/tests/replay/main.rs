//! Tests of the replay format and of the pictures made from frames.

mod pictures;
mod text;
