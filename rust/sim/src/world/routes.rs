//! Turns an actor's kind, parent, owner and team into its route.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use zopt_core::Handle;
use zopt_core::graph::{Placement, Route};

use super::actors::Actors;
use super::cells::update;
use super::ids::Ids;
use super::snapshot::{Changes, Snapshot, unlinked};
use super::viewers::Viewers;
use crate::files::quoted;
use crate::limits;
use crate::row::{Kind, Name, Row};

/// With no owner, this route leads to no connection.
pub(crate) const NOWHERE: Route = Route::OWNED;

const PARENT: &str = "parent";
const OWNER: &str = "connection";

/// An actor's ties to others, by name, as they may come and go.
#[derive(Default)]
struct Links {
    parent: Option<Name>,
    /// The line that named the parent.
    line: u64,
    owner: Option<Name>,
    group: Option<u32>,
}

#[derive(Default)]
pub(super) struct Routes {
    /// The actors that have a parent, an owner or a team.
    links: BTreeMap<Handle, Links>,
    links_changed: bool,
    teams: FxHashMap<Name, u32>,
    /// Parents and owners that were named and have not appeared since, as their column and name.
    awaited: BTreeSet<(&'static str, Name)>,
}

impl Routes {
    pub(super) fn group(&mut self, team: &Name) -> u32 {
        let next = self.teams.len() as u32 + 1;
        *self.teams.entry(team.clone()).or_insert(next)
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let warn = |(column, name): &(_, Name)| {
            format!("the {column} {} never appeared, so the actors that name it were not sent", quoted(name))
        };
        self.awaited.iter().take(10).map(warn).collect()
    }

    pub(super) fn unlink(&mut self, handle: Handle) {
        self.links.remove(&handle);
    }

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

    pub(super) fn route(
        &mut self,
        now: &mut Snapshot,
        changes: &mut Changes,
        ids: &mut Ids,
        actors: &Actors,
        viewers: &Viewers,
    ) -> Result<()> {
        if !(std::mem::take(&mut self.links_changed) | ids.take_change()) {
            return Ok(());
        }
        self.awaited.retain(|(column, name)| match *column {
            PARENT => actors.find(name).is_none(),
            _ => viewers.connection(name).is_none(),
        });
        for (&handle, links) in &self.links {
            self.check_ancestors(ids.name(handle), links, actors, viewers)?;
            let Some(actor) = now.actor_mut(handle) else { continue };
            let base = unlinked(actor.kind);
            let placement = match links {
                Links { parent: Some(parent), .. } => match actors.find(parent) {
                    Some(target) => Placement { route: Route::DEPENDENT, target, ..base },
                    None => Placement { route: NOWHERE, ..base },
                },
                Links { owner: Some(owner), .. } => {
                    Placement { target: viewers.connection(owner).unwrap_or_default(), ..base }
                }
                &Links { group: Some(group), .. } if base.route != Route::OWNED => {
                    let route = if base.route == Route::ALWAYS { Route::GROUP } else { Route::GROUP_OR_SPATIAL };
                    Placement { route, group, ..base }
                }
                _ => base,
            };
            if std::mem::replace(&mut actor.placement, placement) != placement {
                changes.placed.push(handle);
            }
        }
        Ok(())
    }

    fn check_ancestors(&self, id: &str, links: &Links, actors: &Actors, viewers: &Viewers) -> Result<()> {
        let Some(parent) = &links.parent else { return Ok(()) };
        let line = links.line;
        ensure!(!viewers.has(parent), "line {line}: the parent {} is a viewer, which is not sent", quoted(parent));
        let parent_of = |child: &&Name| self.links.get(&actors.find(child)?)?.parent.as_ref();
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
