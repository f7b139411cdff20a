//! One object of each kind, which can be freed and made again in any order.

use std::ptr::null_mut;

use zombie_optimize::*;

use super::arguments::Argument;
use super::{Host, check};

macro_rules! objects {
    ($($field:ident: $kind:ident, $new:ident($($argument:tt)*), $free:ident;)+) => {
        /// Null until an object has been made.
        pub(super) struct Objects {
            $(pub(super) $field: *mut $kind,)+
        }

        impl Objects {
            pub(super) const NONE: Self = Self { $($field: null_mut(),)+ };
            /// Each makes an object, and frees the one that it replaces. An object comes after what it is made from.
            pub(super) const RENEWALS: &[fn(&mut Host<'_>)] = &[$(|host| {
                let mut made = null_mut();
                // SAFETY: each pointer is null or valid, and the old object is not used again.
                unsafe {
                    if check($new($(<$argument as Argument>::make(host),)* &raw mut made)) {
                        check($free(std::mem::replace(&mut host.objects.$field, made)));
                    }
                }
            }),+];
        }

        impl Drop for Objects {
            fn drop(&mut self) {
                // SAFETY: each is null or live.
                $(_ = unsafe { $free(self.$field) };)+
            }
        }

        $(impl Argument for *const $kind {
            fn make(host: &mut Host<'_>) -> Self {
                host.objects.$field
            }
        })+
    };
}

objects! {
    registry: Registry, zopt_registry_new(), zopt_registry_free;
    graph: Graph, zopt_graph_new(_ _ _), zopt_graph_free;
    manager: Manager, zopt_manager_new(_ _ _ _), zopt_manager_free;
    cache: QueryCache, zopt_query_cache_new(_ _ _), zopt_query_cache_free;
    navigation: Navigation, zopt_navigation_new(_ _ _), zopt_navigation_free;
    crowd: Crowd, zopt_crowd_new(_ _ _), zopt_crowd_free;
    view: CrowdView, zopt_crowd_view_new(_ _), zopt_crowd_view_free;
    walk: Walk, zopt_walk_new(_ _ _), zopt_walk_free;
    events: Events, zopt_events_new(_ _), zopt_events_free;
    governor: UroGovernor, zopt_uro_governor_new(_ _), zopt_uro_governor_free;
    decoder: StreamDecoder, zopt_stream_decoder_new(_ _), zopt_stream_decoder_free;
    recording: Recording, zopt_recording_new(_ _), zopt_recording_free;
}
