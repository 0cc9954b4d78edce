mod command;
mod editor;
mod keys;
mod lines;
