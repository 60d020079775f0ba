//! Reads Tiled and LDtk files and packs them for the warren collision core.
