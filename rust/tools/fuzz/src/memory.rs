//! A recording whose copy of the graph has been changed by hand, and given the right checksum again.
//!
//! The input is the options of a replay, and then a list of changes.

use std::sync::LazyLock;

use base64::prelude::*;

use crate::choices::Choices;
use crate::game;
use crate::trace::{self, is_memory, option};

const CHECKSUM_BYTES: usize = 4;
const PART_BYTES: usize = 32_000;

struct Original {
    before: String,
    memory: Vec<u8>,
    /// The memory's offsets, less the long runs of zeros that would take most changes.
    offsets: Vec<usize>,
    after: String,
}

static ORIGINALS: LazyLock<[Original; 2]> = LazyLock::new(|| [false, true].map(Original::new));

impl Original {
    fn new(is_streamed: bool) -> Self {
        let lines: Vec<_> = trace::with_short_settings(&game::recording(is_streamed), is_streamed).collect();
        let start = lines.iter().position(|line| is_memory(line)).expect("a recording has a memory row");
        let end = start + lines[start..].iter().take_while(|line| is_memory(line)).count();
        let data: String = lines[start..end].iter().filter_map(|line| line.trim_end().rsplit(',').next()).collect();
        let mut memory = BASE64_STANDARD.decode(data.replace("text=", "").replace("base64=", "")).expect("it is whole");
        memory.truncate(memory.len() - CHECKSUM_BYTES);
        let is_near_data = |&offset: &usize| memory[offset.saturating_sub(40)..=offset].iter().any(|&byte| byte != 0);
        let offsets = (0..memory.len()).filter(is_near_data).collect();
        Self { before: lines[..start].concat(), memory, offsets, after: lines[end..].concat() }
    }

    fn changed_memory(&self, choices: &mut Choices<'_>) -> Vec<u8> {
        let mut memory = self.memory.clone();
        while !choices.is_spent() {
            let offset = self.offsets[usize::from(u16::from_le_bytes(choices.array())) % self.offsets.len()];
            let (is_longer, byte) = (choices.below(4) == 0, choices.byte());
            // Whole numbers are stored in seven bits a byte, so a large one needs more bytes.
            let added = if is_longer { usize::from(byte % 10) } else { 0 };
            memory[offset] ^= if is_longer { byte / 10 } else { byte };
            memory.splice(offset..offset, std::iter::repeat_n(0xFF, added));
        }
        memory.extend(crc32fast::hash(&memory).to_le_bytes());
        memory
    }

    fn with_memory(&self, memory: &[u8]) -> String {
        let frame = self.after.split(',').next().unwrap_or_default();
        let row = |event: &str, data: &str| format!("{frame},,,,,,,,,,,,{event},{data}\n");
        let (data, mut text) = (format!("base64={}", BASE64_STANDARD.encode(memory)), self.before.clone());
        let mut rest = &data[..];
        while let Some((part, later)) = rest.split_at_checked(PART_BYTES) {
            text += &row("part", &format!("text={part}"));
            rest = later;
        }
        text + &row("memory", rest) + &self.after
    }
}

pub(crate) fn run(input: &[u8]) -> bool {
    let mut choices = Choices(input);
    let (original, options) = (&ORIGINALS[choices.below(2)], choices.byte());
    let text = original.with_memory(&original.changed_memory(&mut choices));
    trace::replay(text.as_bytes(), options).and_then(|outcome| outcome.recording).is_some_and(|it| it.is_resumed)
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let no_change = [0, 0, 1, 0];
    let options = [option::RECORDED, option::RECORDED | option::EXPLAIN];
    (0..2).flat_map(|original| options.map(|options| [&[original, options][..], &no_change].concat())).collect()
}
