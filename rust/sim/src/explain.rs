//! Plays a trace up to one frame, and asks the graph why.

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use zopt_core::Handle;

use crate::copies::CopyLimit;
use crate::files::quoted;
use crate::history::known_views;
use crate::server::{Difference, Server};
use crate::world::{World, recorded_id};
use crate::{Contender, Run, Source};

/// How many names a message lists.
const NAMES_SHOWN: usize = 8;

/// Whom and when to ask about.
pub struct Question<'a> {
    /// An actor's id or name.
    pub actor: &'a str,
    /// A connection's, unless there is only one.
    pub connection: Option<&'a str>,
    /// The frame.
    pub frame: i64,
}

/// The graph's answer.
#[derive(Serialize)]
pub struct Explanation {
    /// Who was asked about.
    pub actor: String,
    /// For whom.
    pub connection: String,
    /// When.
    pub frame: i64,
    /// Who chose the sends.
    pub policy: &'static str,
    /// The reason, as one word.
    pub reason: &'static str,
    /// The reason, in sentences.
    pub text: String,
    /// Where a recording stopped replaying exactly, which makes the answer the replay's and not the game's.
    pub first_difference: Option<Difference>,
}

impl Run {
    /// Plays `source` to the contender that logs would follow, and calls `progress` after each frame.
    pub fn explain(
        &self,
        source: &mut dyn Source,
        question: &Question<'_>,
        progress: &mut dyn FnMut(),
    ) -> Result<Explanation> {
        let (contender, frames, frame) = (self.contenders[self.followed(source)], source.frames(), question.frame);
        ensure!(!contender.is_baseline(), "a baseline has no reasons to give; choose a policy");
        ensure!(
            frames.contains(&frame),
            "{} has no frame {frame}: its frames are {} to {}",
            source.name(),
            frames.start,
            frames.end - 1
        );

        let mut world = World::new(self.tick_rate_hz);
        let (mut server, mut history, mut rows) =
            (Server::new(contender, &world, self.setup())?, self.history(), Vec::new());
        let mut limit = CopyLimit::default();
        for number in frames.start..=frame {
            let context = format!("{}: frame {number}", source.name());
            world.advance(source, number, &mut rows)?;
            if number == frame {
                let (connection, actor) = pair(&world, question).context(context.clone())?;
                server.ask_why(connection, actor);
            }
            let views = known_views(&world.now, history.delay(&world.now));
            server.hear_clients(&world)?;
            server
                .step(&world, &views, &mut limit)
                .and_then(|()| server.run_stream_clients(&world))
                .context(context)?;
            progress();
        }
        let (connection, actor) = pair(&world, question)?;
        let skipped = ("skipped", "Not sent: the server skipped this connection in this frame.".to_owned());
        let (reason, text) = server.take_answer().map_or(skipped, |(reason, text)| (reason.word(), text));
        Ok(Explanation {
            actor: world.name(actor).to_owned(),
            connection: world.name(connection).to_owned(),
            frame,
            policy: contender.name(),
            reason,
            text,
            first_difference: server.playback.difference.filter(|_| contender == Contender::Recorded),
        })
    }
}

fn pair(world: &World, question: &Question<'_>) -> Result<(Handle, Handle)> {
    let connections: Vec<_> = world.now.connections.keys().copied().collect();
    let actors: Vec<_> = world.now.actors.iter().flatten().map(|actor| actor.state.actor).collect();
    let connection = match (question.connection, &connections[..]) {
        (Some(name), _) => find(world, "connection", name, &connections)?,
        (None, &[only]) => only,
        (None, []) => bail!("there is no connection"),
        (None, _) => bail!("give --connection, which can be {}", listed(connections.iter().map(|&it| world.name(it)))),
    };
    Ok((connection, find(world, "actor", question.actor, &actors)?))
}

fn find(world: &World, what: &str, name: &str, handles: &[Handle]) -> Result<Handle> {
    let is_named =
        |&&handle: &&Handle| world.name(handle) == name || (world.calls.is_some() && recorded_id(handle) == name);
    let found: Vec<_> = handles.iter().filter(is_named).copied().collect();
    match found[..] {
        [only] => Ok(only),
        [] => {
            let mut names: Vec<_> = handles.iter().map(|&handle| world.name(handle)).collect();
            let typed: String = name.chars().take(100).collect();
            names.sort_by_cached_key(|known| strsim::levenshtein(&known[..known.floor_char_boundary(100)], &typed));
            bail!(
                "no {what} {} exists in this frame; the nearest names are {}",
                quoted(name),
                listed(names.into_iter().take(3))
            )
        }
        _ => {
            let ids: Vec<_> = found.into_iter().map(recorded_id).collect();
            bail!(
                "several are named {}; give one of their ids: {}",
                quoted(name),
                listed(ids.iter().map(|id| id.as_str()))
            )
        }
    }
}

fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let shown: Vec<_> = names.by_ref().take(NAMES_SHOWN).map(quoted).collect();
    match (shown.join(", "), names.count()) {
        (_, 0) if shown.is_empty() => "none".to_owned(),
        (text, 0) => text,
        (text, more) => format!("{text} and {more} more"),
    }
}
