//! Which reaction a zombie plays for a hit.

use super::montage::hit_variant;
use crate::Error;
use crate::error::require;

/// The side of a zombie that a blow strikes.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitSide(pub u32);

impl HitSide {
    /// For a hit, it is not known. For a reaction, it does not matter.
    pub const ANY: HitSide = HitSide(0);
    /// Its front.
    pub const FRONT: HitSide = HitSide(1);
    /// Its own right.
    pub const RIGHT: HitSide = HitSide(2);
    /// Its back.
    pub const BACK: HitSide = HitSide(3);
    /// Its own left.
    pub const LEFT: HitSide = HitSide(4);
}

/// How the body part that a reaction is made for compares with the one that was struck.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartFit(pub u32);

impl PartFit {
    /// It is another part.
    pub const OTHER: PartFit = PartFit(0);
    /// The reaction names no part.
    pub const ANY: PartFit = PartFit(1);
    /// It includes the struck part, as an arm does its hand.
    pub const PARENT: PartFit = PartFit(2);
    /// It is the struck part.
    pub const EXACT: PartFit = PartFit(3);
}

/// One of the reactions that a zombie could play for a hit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitReaction {
    /// The side that it is made for.
    pub side: HitSide,
    /// How its body part fits the hit.
    pub part_fit: PartFit,
}

/// Gives the side struck by a blow that travels along `blow_yaw_degrees`.
pub fn hit_side(facing_yaw_degrees: f64, blow_yaw_degrees: f64) -> Result<HitSide, Error> {
    let source_degrees = blow_yaw_degrees + 180.0 - facing_yaw_degrees;
    require(source_degrees.is_finite(), "the difference of the yaws", source_degrees, "finite")?;
    let quarter = ((source_degrees + 45.0).rem_euclid(360.0) / 90.0) as usize;
    Ok([HitSide::FRONT, HitSide::RIGHT, HitSide::BACK, HitSide::LEFT][quarter % 4])
}

/// Picks among the reactions that fit a hit best, by its seed. The body part counts before the side, and one made for
/// another side or part is a last resort.
pub fn pick_hit_reaction(seed: u32, side: HitSide, reactions: &[HitReaction]) -> Result<u32, Error> {
    let check_side = |side: HitSide| require(side.0 <= HitSide::LEFT.0, "side", side.0, "one of the sides");
    check_side(side)?;
    for reaction in reactions {
        check_side(reaction.side)?;
        require(reaction.part_fit.0 <= PartFit::EXACT.0, "part_fit", reaction.part_fit.0, "one of the fits")?;
    }
    let fit = |reaction: &HitReaction| {
        let suits_side = reaction.side == side || reaction.side == HitSide::ANY || side == HitSide::ANY;
        (suits_side && reaction.part_fit != PartFit::OTHER, reaction.part_fit.0, reaction.side == side, suits_side)
    };
    let best = reactions.iter().map(fit).max();
    let mut fitting = (0..).zip(reactions).filter(|(_, reaction)| Some(fit(reaction)) == best);
    let variant = hit_variant(seed, fitting.clone().count() as u32)?;
    Ok(fitting.nth(variant as usize).map_or(0, |(index, _)| index))
}
