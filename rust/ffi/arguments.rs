//! Turns the host's pointers into references, after every check that can be made.
//!
//! # Safety
//! What cannot be checked is the host's promise, and the condition of every `unsafe fn` here: a pointer that passes
//! leads to as much live memory as its length says, which no other thread writes until the call returns.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ops::Range;

use crate::object::{Kind, Object};
use crate::status::{Refusal, Status};

/// Sixteen entries for each possible handle. A negative length, once unsigned, is far above it.
const MAX_LENGTH: usize = 1 << 24;
/// In one call. `cargo xtask generate` reads this, and refuses a call with more.
const MAX_POINTERS: usize = 8;

#[derive(Clone, Default)]
struct Region {
    name: &'static str,
    addresses: Range<usize>,
    is_output: bool,
}

/// The memory that one call has been given so far.
#[derive(Default)]
pub(crate) struct Arguments {
    regions: [Region; MAX_POINTERS],
    count: usize,
}

impl Arguments {
    fn admit<T>(&mut self, name: &'static str, start: *const T, length: usize, is_output: bool) -> Result<(), Refusal> {
        if start.is_null() {
            return Err(Refusal::new(Status::NULL_POINTER, format_args!("{name} is null")));
        }
        if !start.is_aligned() {
            let cause = format_args!("{name} is at {start:p}, but must be aligned to {} bytes", align_of::<T>());
            return Err(Refusal::new(Status::MISALIGNED, cause));
        }
        let bytes = length.checked_mul(size_of::<T>()).filter(|_| length <= MAX_LENGTH);
        let Some(end) = bytes.and_then(|bytes| start.addr().checked_add(bytes)) else {
            let cause = format_args!("{name} has {length} entries, but may have at most {MAX_LENGTH}");
            return Err(Refusal::new(Status::BAD_LENGTH, cause));
        };
        for other in &self.regions[..self.count] {
            if (is_output || other.is_output) && start.addr() < other.addresses.end && other.addresses.start < end {
                return Err(Refusal::new(Status::OVERLAP, format_args!("{name} overlaps {}", other.name)));
            }
        }
        self.regions[self.count] = Region { name, addresses: start.addr()..end, is_output };
        self.count += 1;
        Ok(())
    }

    pub(crate) unsafe fn object<'a, T: Kind>(
        &mut self,
        name: &'static str,
        object: *const Object<T>,
    ) -> Result<&'a Object<T>, Refusal> {
        self.admit(name, object, 1, false)?;
        // SAFETY: it is aligned and live, and every kind of object starts with its tag.
        if unsafe { object.cast::<u64>().read() } != T::TAG {
            return Err(Refusal::new(Status::WRONG_OBJECT, format_args!("{name} does not lead to a {}", T::NAME)));
        }
        // SAFETY: the tag shows what it is.
        Ok(unsafe { &*object })
    }

    /// Takes an object back from the host, and frees it. Null is nothing to free.
    pub(crate) unsafe fn free<T: Kind>(&mut self, name: &'static str, object: *mut Object<T>) -> Result<(), Refusal> {
        if !object.is_null() {
            // SAFETY: it is one of ours, which are all boxed, and the host gives it up.
            drop(unsafe { self.object(name, object).map(|_| Box::from_raw(object)) }?);
        }
        Ok(())
    }

    pub(crate) unsafe fn record<'a, T>(&mut self, name: &'static str, record: *const T) -> Result<&'a T, Refusal> {
        self.admit(name, record, 1, false)?;
        // SAFETY: it is aligned and live, and any bits make a valid record.
        Ok(unsafe { &*record })
    }

    pub(crate) unsafe fn output<'a, T>(
        &mut self,
        name: &'static str,
        output: *mut T,
    ) -> Result<&'a mut MaybeUninit<T>, Refusal> {
        self.admit(name, output, 1, true)?;
        // SAFETY: it is aligned and live, and no other argument reaches it.
        Ok(unsafe { &mut *output.cast() })
    }

    pub(crate) unsafe fn array<'a, T>(
        &mut self,
        name: &'static str,
        start: *const T,
        length: usize,
    ) -> Result<&'a [T], Refusal> {
        if length == 0 {
            return Ok(&[]);
        }
        self.admit(name, start, length, false)?;
        // SAFETY: it is aligned and live, and any bits make valid records.
        Ok(unsafe { std::slice::from_raw_parts(start, length) })
    }

    pub(crate) unsafe fn output_array<'a, T>(
        &mut self,
        name: &'static str,
        start: *mut T,
        length: usize,
    ) -> Result<&'a mut [T], Refusal> {
        if length == 0 {
            return Ok(&mut []);
        }
        self.admit(name, start, length, true)?;
        // SAFETY: it is aligned and live, no other argument reaches it, and the core reads no entry before writing it.
        Ok(unsafe { std::slice::from_raw_parts_mut(start, length) })
    }

    pub(crate) unsafe fn text<'a>(
        &mut self,
        name: &'static str,
        start: *const c_char,
        length: usize,
    ) -> Result<&'a str, Refusal> {
        // SAFETY: the caller's promise is passed on.
        let bytes = unsafe { self.array(name, start.cast::<u8>(), length) }?;
        str::from_utf8(bytes).map_err(|error| Refusal::new(Status::INVALID_TEXT, format_args!("{name}: {error}")))
    }
}
