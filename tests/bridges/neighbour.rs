//! A second Rust library, as a game might link beside ours.

/// Whether its own panic was caught.
#[unsafe(no_mangle)]
extern "C" fn neighbour_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err()
}
