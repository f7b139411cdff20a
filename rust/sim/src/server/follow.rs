//! Makes the calls that a game would for the changes in a scene or a plain trace.

use anyhow::Result;
use zopt_core::graph::{Dormancy, Link, Placement, Signal, Tuning};
use zopt_core::stream::Streaming;
use zopt_core::{Handle, RateChange};

use super::host::Host;
use super::{Views, stream};
use crate::row::Event;
use crate::world::{Actor, NOWHERE, World};

pub(super) fn follow(host: &mut Host, world: &World, views: &Views) -> Result<()> {
    follow_connections(host, world)?;
    follow_actors(host, world)?;
    follow_events(host, world)?;
    host.move_actors(&world.changes.moved)?;
    host.swap_actors(world, world.registry(), 1.0 / world.tick_rate_hz, views.iter().flat_map(|(_, viewers)| viewers))?;
    manage_zombies(host, world, views)
}

fn follow_connections(host: &mut Host, world: &World) -> Result<()> {
    for &connection in &world.changes.departed {
        host.graph.remove_connection(connection)?;
        host.send_loop.forget(connection);
    }
    for &connection in &world.changes.joined {
        host.graph.add_connection(world.registry(), connection)?;
        link(host, connection)?;
        host.graph.set_streaming(connection, Streaming::ACKNOWLEDGED)?;
    }
    for connection in &world.changes.regrouped {
        host.graph.set_groups(*connection, &world.now.connections[connection].groups)?;
    }
    Ok(())
}

pub(super) fn link(host: &mut Host, connection: Handle) -> Result<()> {
    let round_trip_s = (2.0 * host.network.latency_ms / 1_000.0) as f32;
    let link = host.connect(connection, Link { round_trip_s, ..Link::default() });
    Ok(host.graph.set_link(connection, &link)?)
}

fn follow_actors(host: &mut Host, world: &World) -> Result<()> {
    for &(actor, kind) in &world.changes.removed {
        if kind.is_zombie() && host.records.takes_all {
            host.graph.signal(actor, Signal::DIED)?;
        }
        host.remove(actor)?;
    }
    for actor in world.now.each(&world.changes.added) {
        host.graph.add_actor(world.registry(), &actor.state, &placement_without_parent(host, actor))?;
    }
    // Old parents go before new ones come, or two actors that swap places would make a cycle on the way.
    for actor in world.now.each(&world.changes.added).chain(world.now.each(&world.changes.placed)) {
        match actor.parent() {
            Some(_) => host.graph.set_placement(actor.state.actor, &placement_without_parent(host, actor))?,
            None => host.place(world, world.registry(), actor.state.actor, placement(host, actor))?,
        }
    }
    for actor in world.now.each(&world.changes.placed).filter(|actor| actor.parent().is_some()) {
        host.place(world, world.registry(), actor.state.actor, placement(host, actor))?;
    }
    for actor in world.now.each(&world.changes.tuned) {
        host.graph.set_tuning(actor.state.actor, &tuning(host, actor))?;
    }
    Ok(())
}

fn placement(host: &Host, actor: &Actor) -> Placement {
    let traits = if host.manager.is_some() { actor.placement.traits } else { Default::default() };
    stream::streamed(Placement { traits, ..actor.placement })
}

fn placement_without_parent(host: &Host, actor: &Actor) -> Placement {
    let placement = placement(host, actor);
    actor.parent().map_or(placement, |_| Placement { route: NOWHERE, target: Handle::NULL, ..placement })
}

fn tuning(host: &Host, actor: &Actor) -> Tuning {
    let rate_hz = match (actor.kind.is_zombie(), &host.manager) {
        (true, None) => Some(0.0),
        (true, Some(_)) => actor.rate_hz.or_else(|| host.status(actor.state.actor).map(|status| status.rate_hz)),
        (false, _) => actor.rate_hz,
    };
    let tuning = rate_hz.map_or(Tuning::default(), |rate_hz| Tuning::default().with_rate_hz(rate_hz));
    let tuning = actor.cull_distance_cm.map_or(tuning, |cull_cm| tuning.with_cull_distance_cm(cull_cm));
    actor.priority.map_or(tuning, |priority| tuning.with_priority(priority))
}

fn follow_events(host: &mut Host, world: &World) -> Result<()> {
    for &(actor, event) in &world.changes.events {
        match event {
            Event::Sleep => host.graph.set_dormancy(actor, Dormancy::ALL)?,
            Event::Wake => host.graph.set_dormancy(actor, Dormancy::AWAKE)?,
            Event::Flush => host.graph.signal(actor, Signal::FLUSH)?,
            Event::Force => host.graph.signal(actor, Signal::FORCE)?,
            Event::Attack | Event::Rest | Event::Despawn => {}
        }
    }
    Ok(())
}

fn manage_zombies(host: &mut Host, world: &World, views: &Views) -> Result<()> {
    host.update_manager(1.0 / world.tick_rate_hz, views.iter().flat_map(|(_, viewers)| viewers))?;
    let Some(manager) = &mut host.manager else { return Ok(()) };
    let mut rates = [RateChange::default(); 64];
    while let count @ 1.. = manager.take_rates(&mut rates) {
        for change in &mut rates[..count] {
            // A zombie's own rate stands above its grade's.
            let own_rate_hz = world.now.actor(change.actor).and_then(|actor| actor.rate_hz);
            change.rate_hz = own_rate_hz.unwrap_or(change.rate_hz);
        }
        host.graph.set_rates(&rates[..count])?;
    }
    Ok(())
}
