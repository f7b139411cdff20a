//! Makes up the arguments of any C function from its signature. The memory is always valid.

use std::ffi::c_char;

use zombie_optimize::Status;

use super::Host;
use super::values::Value;
use crate::settings::EXTREMES;

/// The longest array, which is longer than a message of the stream.
const MOST_ENTRIES: usize = 1_100;
const MOST_RECORD_WORDS: usize = 10;
const MOST_POINTERS: usize = 4;

/// Fills the rest of an array, and gives its length.
type Finish = Box<dyn FnOnce(&mut Host<'_>) -> usize>;

/// What the pointers of one call lead to.
pub(super) struct Memory {
    arrays: [Vec<u64>; MOST_POINTERS],
    next: usize,
    /// Whether a pointer leads to an array shows only when a length follows it.
    finish: Option<Finish>,
}

impl Memory {
    pub(super) fn new() -> Self {
        let arrays = std::array::from_fn(|_| Vec::with_capacity(MOST_ENTRIES * MOST_RECORD_WORDS));
        Self { arrays, next: 0, finish: None }
    }

    /// Room for `MOST_ENTRIES`, which stays untouched until `MOST_POINTERS` more have been taken.
    fn take<T>(&mut self) -> *mut T {
        const { assert!(size_of::<T>() <= MOST_RECORD_WORDS * size_of::<u64>() && align_of::<T>() <= align_of::<u64>()) }
        self.next = (self.next + 1) % MOST_POINTERS;
        self.arrays[self.next].as_mut_ptr().cast()
    }
}

pub(super) trait Argument {
    fn make(host: &mut Host<'_>) -> Self;
}

impl<T: Value> Argument for T {
    fn make(host: &mut Host<'_>) -> Self {
        host.any()
    }
}

impl<T: Value + 'static> Argument for *const T {
    fn make(host: &mut Host<'_>) -> Self {
        let start = host.memory.take::<T>();
        // SAFETY: no length here is above `MOST_ENTRIES`.
        let write = move |host: &mut Host<'_>, index: usize| unsafe { start.add(index).write(host.any()) };
        write(host, 0);
        host.memory.finish = Some(Box::new(move |host| {
            let length = host.choices.pick(&[1, 0, 1, 1, 2, 2, 3, 4, 6, 6, 8, 8, 9, 20]);
            (1..length).for_each(|index| write(host, index));
            length
        }));
        start
    }
}

impl<T: 'static> Argument for *mut T {
    fn make(host: &mut Host<'_>) -> Self {
        let (start, lengths) = (host.memory.take::<T>(), [64, 0, 1, 2, 7, 8, 30, 260, MOST_ENTRIES]);
        host.memory.finish = Some(Box::new(move |host| {
            let length = host.choices.pick(&lengths);
            // SAFETY: there is room for it.
            unsafe { start.write_bytes(0, length) };
            length
        }));
        start
    }
}

/// A text: a few settings at their extremes, and now and then a stray byte.
impl Argument for *const c_char {
    fn make(host: &mut Host<'_>) -> Self {
        let mut text = host.choices.pick(&["stream.enabled = true\n", ""]).as_bytes().to_vec();
        for _ in 0..host.choices.below(6) {
            let lines = &EXTREMES[usize::from(u16::from_le_bytes(host.choices.array())) % EXTREMES.len()];
            text.extend(lines[host.choices.below(lines.len())].bytes());
        }
        text.extend((host.choices.byte() > 250).then(|| host.choices.byte()));
        let (start, length) = (host.memory.take::<u8>(), text.len().min(MOST_ENTRIES));
        // SAFETY: there is room for it.
        unsafe { start.copy_from_nonoverlapping(text.as_ptr(), length) };
        host.memory.finish = Some(Box::new(move |_| length));
        start.cast()
    }
}

/// The length of the array before it, or one so large that it has to be refused unread.
impl Argument for usize {
    fn make(host: &mut Host<'_>) -> Self {
        let length = host.memory.finish.take().expect("a length follows its pointer")(host);
        if host.choices.byte() == u8::MAX { usize::MAX - length } else { length }
    }
}

pub(super) trait Function<Arguments> {
    fn call_with_any(self, host: &mut Host<'_>) -> Status;
}

macro_rules! functions {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Argument, $($rest: Argument),*> Function<($first, $($rest),*)>
            for unsafe extern "C" fn($first, $($rest),*) -> Status
        {
            fn call_with_any(self, host: &mut Host<'_>) -> Status {
                // SAFETY: each pointer leads to a live object, or to as much memory as its length says.
                unsafe { self($first::make(host), $($rest::make(host)),*) }
            }
        }
        functions!($($rest)*);
    };
}

functions!(A B C D E F G H I);
