//! Everything around the rooms: saves, menus, options and the way from one screen to the next.

mod campaign;
mod disk;
mod engine;
mod flow;
mod hints;
mod hopeless;
mod hud;
mod lab;
mod menus;
mod options;
mod pictures;
mod player;
mod render;
mod rewind;
mod room_sets;
mod saves;
mod side_burrows;
mod soak;
mod starter;
mod story;
mod timeline;
mod trouble;
mod walk;
