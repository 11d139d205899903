//! Tests through the public interfaces: the library, the binary and the window.
