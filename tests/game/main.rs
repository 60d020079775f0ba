//! Everything around the rooms: saves, menus, options and the way from one screen to the next.

mod disk;
mod saves;
