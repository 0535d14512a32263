//! Ends the command with an error when memory runs out, where Rust would abort.

#![expect(unsafe_code, reason = "stable Rust has no other hook for a failed allocation")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;
use std::sync::atomic::{AtomicU8, Ordering};

/// The exit status to use when memory runs out, or 0 if no command has started.
static STATUS: AtomicU8 = AtomicU8::new(0);

/// The global allocator for a program that runs the `nrooks` command. When memory runs out, it
/// exits with an error message and does not abort. Until the command starts, this allocator behaves
/// exactly as the system's allocator does.
pub struct Allocator;

impl Allocator {
    pub(super) fn exit_with(status: u8) {
        STATUS.store(status, Ordering::Relaxed);
    }
}

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null()
        && let status @ 1.. = STATUS.load(Ordering::Relaxed)
    {
        // An allocator must not allocate or unwind, and neither of these two calls does.
        _ = io::stderr().write_all(b"error: this input needs more memory than the limit allows\n");
        process::exit(status.into());
    }
    memory
}

// SAFETY: each method passes its arguments to `System` unchanged, and returns what that returns.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
