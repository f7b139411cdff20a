//! What every call goes through.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::arguments::Arguments;
use crate::status::{Refusal, Status};
use crate::{callback, log, subscriber};

/// Runs one call of the host's.
pub(crate) fn enter(call: &'static str, body: impl FnOnce(&mut Arguments) -> Result<(), Refusal>) -> Status {
    if callback::is_running() {
        return Refusal::new(Status::REENTERED, "a callback may not call the library").record(call);
    }
    let result = subscriber::listening(|| catch_panic(|| body(&mut Arguments::default())).flatten());
    log::deliver();
    result.map_or_else(|refusal| refusal.record(call), |()| Status::OK)
}

/// Turns a panic into a logged failure. The caller must give up whatever `work` was changing.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let cause = format!("the library met a bug of its own: {}", message.unwrap_or("a panic without a message"));
        tracing::error!("{cause}");
        Refusal::new(Status::FAILED, cause)
    })
}
