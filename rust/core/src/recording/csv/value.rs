//! How one value is written in a recording. Every number reads back as the same bits.

use std::convert::identity;
use std::fmt::Write;

use crate::Handle;
use crate::replication::records::{Delivery, DueActor, Leave, LeaveReason, Outcome, Route, SendFlags};

pub(super) trait CellValue: Sized {
    /// What a text has to be, for messages.
    const RULE: &'static str;

    fn write(&self, text: &mut String);

    /// Handles get the registry's `tag`, which the text leaves out.
    fn read(text: &str, tag: u16) -> Option<Self>;
}

macro_rules! numbers {
    ($rule:literal: $($type:ty),+) => {$(
        impl CellValue for $type {
            const RULE: &'static str = $rule;

            fn write(&self, text: &mut String) {
                _ = write!(text, "{self:?}");
            }

            fn read(text: &str, _: u16) -> Option<Self> {
                text.parse().ok()
            }
        }
    )+};
}

numbers!("a whole number": u16, u32, u64, usize);
numbers!("a number, as in -1234.5": f32, f64);

impl CellValue for Handle {
    const RULE: &'static str = "an index and a generation, as in 17v1";

    fn write(&self, text: &mut String) {
        _ = write!(text, "{}v{}", self.index(), self.generation());
    }

    fn read(text: &str, tag: u16) -> Option<Self> {
        let (index, generation) = text.split_once('v')?;
        Self::from_parts(index.parse().ok()?, generation.parse().ok()?, tag)
    }
}

const ROUTES: [&str; 7] = ["spatial", "always", "owned", "group", "group_or_spatial", "dependent", "attached"];

impl CellValue for Route {
    const RULE: &'static str = "one of the routes, as in spatial";

    fn write(&self, text: &mut String) {
        text.push_str(ROUTES[self.0 as usize]);
    }

    fn read(text: &str, _: u16) -> Option<Self> {
        ROUTES.iter().position(|route| route.eq_ignore_ascii_case(text)).map(|index| Self(index as u32))
    }
}

macro_rules! pairs {
    ($($type:ident { $first:ident: $wrap_first:expr, $second:ident: $wrap_second:expr } = |$it:ident| $parts:expr;)+) => {$(
        impl CellValue for $type {
            const RULE: &'static str = concat!("pairs of ", stringify!($first), ":", stringify!($second));

            fn write(&self, text: &mut String) {
                let $it = self;
                let (first, second) = $parts;
                first.write(text);
                text.push(':');
                second.write(text);
            }

            fn read(text: &str, tag: u16) -> Option<Self> {
                let (first, second) = text.split_once(':')?;
                Some(Self { $first: CellValue::read(first, tag).map($wrap_first)?, $second: CellValue::read(second, tag).map($wrap_second)? })
            }
        }
    )+};
}

pairs! {
    DueActor { actor: identity, flags: SendFlags } = |send| (send.actor, send.flags.0);
    Leave { actor: identity, reason: LeaveReason } = |leave| (leave.actor, leave.reason.0);
    Outcome { delivery: Delivery, bytes: identity } = |outcome| (outcome.delivery.0, outcome.bytes);
}

impl<T: CellValue> CellValue for Vec<T> {
    const RULE: &'static str = T::RULE;

    fn write(&self, text: &mut String) {
        for (position, item) in self.iter().enumerate() {
            text.push_str(if position == 0 { "" } else { "/" });
            item.write(text);
        }
    }

    fn read(text: &str, tag: u16) -> Option<Self> {
        text.split('/').map(|item| T::read(item, tag)).collect()
    }
}
