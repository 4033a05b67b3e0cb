//! What is kept about players and classes, as plain data.
