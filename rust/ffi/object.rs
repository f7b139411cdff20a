//! The objects that a host owns.

use std::panic;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::boundary::catch_panic;
use crate::status::{Refusal, Status};

/// A type that a host can own.
pub trait Kind: Send {
    /// Its name in messages.
    const NAME: &'static str;
    /// The first word of its objects: a hash of the name, so that no other memory is likely to hold it.
    const TAG: u64 = {
        let (mut hash, mut rest) = (0xcbf2_9ce4_8422_2325_u64, Self::NAME.as_bytes());
        while let [first, others @ ..] = rest {
            (hash, rest) = ((hash ^ *first as u64).wrapping_mul(0x100_0000_01b3), others);
        }
        hash
    };
}

/// What a host's pointer leads to. A clone shares the state, so one object can keep another that it needs, and the
/// host may free the two in any order.
#[repr(C)]
pub struct Object<T> {
    tag: u64,
    /// After a failure, its cause.
    state: Arc<Mutex<Result<T, Refusal>>>,
}

impl<T> Clone for Object<T> {
    fn clone(&self) -> Self {
        Self { tag: self.tag, state: Arc::clone(&self.state) }
    }
}

impl<T: Kind> Object<T> {
    pub(crate) fn new(state: T) -> Box<Self> {
        Box::new(Self { tag: T::TAG, state: Arc::new(Mutex::new(Ok(state))) })
    }

    /// Stands for an object that could not be made, since a `Box` cannot be null.
    #[cfg(feature = "cxx")]
    pub(crate) fn never_made() -> Box<Self> {
        let refusal = Refusal::new(Status::FAILED, format_args!("the {} could not be made", T::NAME));
        Box::new(Self { tag: T::TAG, state: Arc::new(Mutex::new(Err(refusal))) })
    }

    /// Runs a call, while other threads wait. A panic may leave the state half changed, so it ends the object.
    pub(crate) fn call<R>(&self, work: impl FnOnce(&mut T) -> Result<R, Refusal>) -> Result<R, Refusal> {
        let mut guard = self.state.lock();
        let state = guard.as_mut().map_err(|failure| failure.clone())?;
        catch_panic(|| work(state)).inspect_err(|failure| *guard = Err(failure.clone()))?
    }

    /// Lends the state to a call on another object. That call cannot change it, so its panic does not end this one.
    ///
    /// An object may read only those that were made before it, which keeps locks in one order.
    pub(crate) fn read<R>(&self, work: impl FnOnce(&T) -> Result<R, zopt_core::Error>) -> Result<R, Refusal> {
        Ok(work(self.state.lock().as_ref().map_err(Refusal::clone)?)?)
    }

    /// Unwinds as a bug would, so that a host that tests its fallback also learns whether its link lets a panic be caught.
    pub(crate) fn abandon(&self) {
        drop(panic::catch_unwind(|| panic::resume_unwind(Box::new(()))));
        let mut guard = self.state.lock();
        if guard.is_ok() {
            *guard = Err(Refusal::new(Status::FAILED, format_args!("the {} was abandoned", T::NAME)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::boundary::enter;

    impl Kind for u8 {
        const NAME: &'static str = "byte";
    }

    #[test]
    fn a_panic_is_a_status_and_ends_only_the_object_that_it_was_changing() {
        let (broken, lent) = (Object::new(1_u8), Object::new(2_u8));
        let panicking = enter("first", |_| broken.call(|_| lent.read(|byte| panic!("byte {byte}"))));
        assert_eq!(panicking, Status::FAILED);
        assert_eq!(enter("second", |_| broken.call(|_| Ok(()))), Status::FAILED);
        // SAFETY: the last error always ends with a zero.
        let cause = unsafe { CStr::from_ptr(crate::zopt_last_error()) };
        assert_eq!(cause, c"second: the library met a bug of its own: byte 2");
        assert_eq!(enter("third", |_| lent.call(|_| Ok(()))), Status::OK);
    }

    #[test]
    fn a_panic_outside_any_object_is_a_status_too() {
        assert_eq!(enter("call", |_| std::panic::panic_any(7)), Status::FAILED);
    }
}
