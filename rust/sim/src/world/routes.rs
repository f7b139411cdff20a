//! Turns an actor's kind, parent, owner and team into its route.

use anyhow::{Result, ensure};
use zopt_core::Handle;
use zopt_core::graph::{Placement, Route};

use super::{World, update};
use crate::files::quoted;
use crate::limits;
use crate::row::{Kind, Name, Row};

/// With no owner, this route leads to no connection.
pub(crate) const NOWHERE: Route = Route::OWNED;

const PARENT: &str = "parent";
const OWNER: &str = "connection";

/// An actor's ties to others, by name, as they may come and go.
#[derive(Default)]
pub(super) struct Links {
    parent: Option<Name>,
    /// The line that named the parent.
    line: u64,
    owner: Option<Name>,
    group: Option<u32>,
}

/// The placement of an actor without links.
pub(super) fn unlinked(kind: Kind) -> Placement {
    match kind {
        Kind::Zombie | Kind::Giant => Placement::zombie(),
        Kind::Always => Placement::on(Route::ALWAYS),
        Kind::Owned => Placement::on(Route::OWNED),
        Kind::Static | Kind::Dynamic | Kind::Viewer => Placement::on(Route::SPATIAL),
    }
}

impl World {
    pub(super) fn link(&mut self, handle: Handle, kind: Kind, row: &Row) {
        let owner = if kind == Kind::Owned { &row.connection } else { &None };
        if row.parent.is_none() && owner.is_none() && row.team.is_none() {
            return;
        }
        let group = row.team.as_ref().map(|team| self.group(team));
        let links = self.links.entry(handle).or_default();
        if update(&mut links.parent, &row.parent) {
            links.line = row.line;
            self.awaited.extend(row.parent.clone().map(|parent| (PARENT, parent)));
            self.links_changed = true;
        }
        if update(&mut links.owner, owner) {
            self.awaited.extend(owner.clone().map(|owner| (OWNER, owner)));
            self.links_changed = true;
        }
        self.links_changed |= update(&mut links.group, &group);
    }

    pub(super) fn route_actors(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.links_changed) {
            return Ok(());
        }
        self.awaited.retain(|(column, name)| match *column {
            PARENT => !self.actors.contains_key(name),
            _ => !self.connections.contains_key(name),
        });
        for (&handle, links) in &self.links {
            self.check_ancestors(handle, links)?;
            let Some(actor) = self.now.actor_mut(handle) else { continue };
            let base = unlinked(actor.kind);
            let placement = match links {
                Links { parent: Some(parent), .. } => match self.actors.get(parent) {
                    Some(&target) => Placement { route: Route::DEPENDENT, target, ..base },
                    None => Placement { route: NOWHERE, ..base },
                },
                Links { owner: Some(owner), .. } => {
                    Placement { target: self.connections.get(owner).copied().unwrap_or_default(), ..base }
                }
                &Links { group: Some(group), .. } if base.route != Route::OWNED => {
                    let route = if base.route == Route::ALWAYS { Route::GROUP } else { Route::GROUP_OR_SPATIAL };
                    Placement { route, group, ..base }
                }
                _ => base,
            };
            if std::mem::replace(&mut actor.placement, placement) != placement {
                self.changes.placed.push(handle);
            }
        }
        Ok(())
    }

    fn check_ancestors(&self, handle: Handle, links: &Links) -> Result<()> {
        let Some(parent) = &links.parent else { return Ok(()) };
        let (line, id) = (links.line, self.name(handle));
        ensure!(
            !self.pawns.contains_key(parent),
            "line {line}: the parent {} is a viewer, which is not sent",
            quoted(parent)
        );
        let parent_of = |child: &&Name| self.links.get(self.actors.get(*child)?)?.parent.as_ref();
        let ancestors: Vec<_> = std::iter::successors(Some(parent), parent_of).take(limits::PARENT_DEPTH + 1).collect();
        ensure!(
            ancestors.iter().all(|ancestor| *ancestor != id),
            "line {line}: a cycle of parents makes {} its own ancestor",
            quoted(id)
        );
        // An actor that only descends from a cycle is not the one to name in the error.
        let meets_cycle = (1..ancestors.len()).any(|index| ancestors[..index].contains(&ancestors[index]));
        ensure!(
            meets_cycle || ancestors.len() <= limits::PARENT_DEPTH,
            "line {line}: the chain of parents above {} is too deep, or a cycle: the limit is {}",
            quoted(id),
            limits::PARENT_DEPTH
        );
        Ok(())
    }
}
