//! Searches for ways to finish a room of Windup Warren, for `warren check` and the workshop.
//!
//! A way out that a search finds is proof, since it replays. Finding none is only evidence: a search
//! tries a limited set of inputs, and treats states that are nearly alike as one.

pub mod dead_ends;
pub mod search;
