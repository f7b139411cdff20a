//! Keeps the arrays that have an entry for each zombie in step. A zombie's index in all of them is its slot.

/// Something that holds a part of every zombie, by slot.
pub(super) trait Columns {
    fn swap_slots(&mut self, a: usize, b: usize);

    /// Forgets the zombie in the last slot, which is `slot`.
    fn remove_last(&mut self, slot: usize);
}

impl<T> Columns for Vec<T> {
    #[inline]
    fn swap_slots(&mut self, a: usize, b: usize) {
        self.swap(a, b);
    }

    #[inline]
    fn remove_last(&mut self, slot: usize) {
        self.truncate(slot);
    }
}

/// Implements [`Columns`] for a type, by passing each call on to the fields listed.
macro_rules! columns {
    ($type:ty: $($field:ident),+) => {
        impl $crate::manager::columns::Columns for $type {
            #[inline]
            fn swap_slots(&mut self, a: usize, b: usize) {
                $($crate::manager::columns::Columns::swap_slots(&mut self.$field, a, b);)+
            }

            #[inline]
            fn remove_last(&mut self, slot: usize) {
                $($crate::manager::columns::Columns::remove_last(&mut self.$field, slot);)+
            }
        }
    };
}
pub(super) use columns;
