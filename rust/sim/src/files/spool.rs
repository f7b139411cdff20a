//! Keeps what has been read of a pipe in a temporary file, so that it can be read again.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::rc::Rc;

/// It takes from the pipe only what a reader asks for, so a bad start is refused before the rest is copied.
pub(crate) struct Spool(Rc<RefCell<State>>);

struct State {
    pipe: Box<dyn Read>,
    copy: File,
    copied_bytes: u64,
    most_bytes: u64,
    /// Why the copy lacks bytes that were taken from the pipe.
    failure: Option<String>,
}

impl Spool {
    pub(super) fn new(pipe: impl Read + 'static, most_bytes: u64) -> io::Result<Self> {
        let (pipe, copy) = (Box::new(pipe), tempfile::tempfile()?);
        Ok(Self(Rc::new(RefCell::new(State { pipe, copy, copied_bytes: 0, most_bytes, failure: None }))))
    }

    /// A reader from the start. Earlier ones must be finished with.
    pub(super) fn restart(&self) -> io::Result<Self> {
        self.0.borrow_mut().copy.rewind()?;
        Ok(Self(Rc::clone(&self.0)))
    }

    pub(super) fn check(&self) -> io::Result<()> {
        self.0.borrow().failure.clone().map_or(Ok(()), |cause| Err(io::Error::other(cause)))
    }
}

impl Read for Spool {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.check()?;
        let count = self.0.borrow_mut().read(out)?;
        self.check().map(|()| count)
    }
}

impl State {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if let count @ 1.. = self.copy.read(out)? {
            return Ok(count);
        }
        let count = self.pipe.read(out)?;
        self.copied_bytes += count as u64;
        if self.copied_bytes > self.most_bytes {
            let limit = self.most_bytes;
            self.failure =
                Some(format!("too long for a pipe: the limit is {limit} bytes; gzip it, or give it as a file"));
        } else if let Err(error) = self.copy.write_all(&out[..count]) {
            self.failure = Some(format!("cannot keep a copy in the temporary folder: {error}"));
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pass_reads_the_same_however_far_the_last_one_got() {
        let bytes: Vec<_> = (0..=255).cycle().take(50_000).collect();
        let spool = Spool::new(io::Cursor::new(bytes.clone()), 50_000).unwrap();
        for length in [10, 9_000, 5, 60_000, 60_000] {
            let mut read = Vec::new();
            spool.restart().unwrap().take(length as u64).read_to_end(&mut read).unwrap();
            assert_eq!(read, bytes[..length.min(bytes.len())]);
        }
    }

    #[test]
    fn an_endless_pipe_is_refused_at_the_limit() {
        let spool = Spool::new(io::repeat(b'\n'), 100_000).unwrap();
        let error = io::copy(&mut spool.restart().unwrap(), &mut io::sink()).unwrap_err();
        assert!(error.to_string().contains("too long for a pipe") && spool.check().is_err());
        assert!(spool.0.borrow().copy.metadata().unwrap().len() <= 100_000);
    }
}
